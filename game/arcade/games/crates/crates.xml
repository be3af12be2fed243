<game version="1" title="Crates" about="Push every crate onto a mark. The arrow keys walk, and Space starts the quay afresh.">
  <has score="0" moves="0" par="0"/>
  <start><set moves="0"/></start>
  <key name="space"><lose then="restart" pause="0.2"/></key>
  <when test="count(crate, gliding or not touching(mark)) = 0">
    <add score="max(1000 - 10 * max(moves - par, 0), 200)"/>
    <win/>
  </when>

  <type name="wall" symbol="#"><look><shape colour="#567"/></look></type>
  <type name="mark" symbol=".*+"><has width="0.4" height="0.4"/><look><shape colour="#fd4"/></look></type>

  <type name="crate" symbol="$*" blocked-by="wall crate">
    <look><shape colour="#a73"/></look>
    <look name="stowed"><shape colour="#6c5"/></look>
    <when test="touching(mark) and not gliding"><show look="stowed"/><burst colour="#fd4"/></when>
    <when test="gliding"><show look="usual"/></when>
  </type>

  <type name="penguin" symbol="@+" blocked-by="wall crate">
    <has go_x="0" go_y="0"/>
    <look><shape form="ball" colour="#eef"/></look>
    <key name="left" delay="0.25" repeat="0.14"><set go_x="-1" go_y="0"/></key>
    <key name="right" delay="0.25" repeat="0.14"><set go_x="1" go_y="0"/></key>
    <key name="up" delay="0.25" repeat="0.14"><set go_x="0" go_y="-1"/></key>
    <key name="down" delay="0.25" repeat="0.14"><set go_x="0" go_y="1"/></key>
    <!-- The crate ahead goes first, if it can, and that makes room. -->
    <always if="(go_x or go_y) and not gliding">
      <move target="crate" if="x = self.x + self.go_x and y = self.y + self.go_y" x="self.go_x" y="self.go_y" speed="7.5"/>
      <move x="go_x" y="go_y" speed="7.5"><add game.moves="1"/></move>
      <set dx="go_x" dy="go_y" go_x="0" go_y="0"/>
    </always>
  </type>

  <level title="First Delivery" par="8">
    #########
    #       #
    # @ $ . #
    #   $ . #
    #       #
    #########
  </level>
  <level title="Round the Bollard" par="30">
    #########
    #   #   #
    #     $ #
    ## ### ##
    #.  @ $.#
    #       #
    #########
  </level>
  <level title="The Narrow Shed" par="53">
    ##########
    #   ##   #
    #      $ #
    #  #..#  #
    #  $. #$ #
    ##   @   #
    ##########
  </level>
  <level title="Four Corners" par="45">
     #######
    ##  .  ##
    #   #   #
    # .#@ . #
    # $$$ $ #
    ##  .  ##
     #######
  </level>
  <level title="Last Ferry" par="61">
    ###########
    #  #   #  #
    # $  $    #
    #  ##.## ##
    ## #..  $ #
    #  $ .#   #
    #@  ###  ##
    ###########
  </level>
</game>

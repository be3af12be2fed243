<game version="1" title="Cold Harbour" about="Push every crate of fish on to a mark. You cannot pull.">
  <stage margin="0.6 2 0.4" backdrop="backdrop.webp" floor-picture="quay.webp" frame="#7a5638"
         sun="#e8ecff" shade="#7884b8" accent="#90e0ff" music="music.ogg" won="won.ogg" demo="demo.txt">
    <figure label="Moves" value="moves"/> <figure label="Par" value="par"/>
    <hint keys="left up down right" says="Waddle"/> <hint keys="space" says="Undo a push"/> <hint keys="restart" says="Start afresh"/>
    <weather rise="-0.6" size="0.07" amount="140"/>
    <prop at="1 0" out="0.1">
      <model file="lighthouse.zae" size="2.4" offset="0 0 0.2"/><halo colour="#fb5" size="3" offset="0 0 1.8" pulse="0.15"/>
      <light colour="#fb6" size="6" offset="-0.8 0.8 1"/>
    </prop>
  </stage>

  <has score="0" moves="0" par="0" pushes="0" reward="0"/>
  <start><set moves="0" pushes="0"/></start>
  <key name="space" delay="0.4" repeat="0.2" if="not penguin.gliding"><signal target="footprint" if="number = game.pushes" name="undo"/></key>
  <when test="count(crate, gliding or not touching(mark)) = 0">
    <set reward="max(1000 - 10 * max(moves - par, 0), 200)"/><add score="reward"/><popup value="reward"/>
    <win pause="2.5"/>
  </when>

  <type name="wall" symbol="#"><look><model file="ice.zae" colour="#c8dcff" vary="0.2"/></look></type>
  <type name="mark" symbol=".*+">
    <has width="0.4" height="0.4"/>
    <look><shape form="ring" size="0.78 0.78 0.05" colour="#ffc040" glow="0.7"/><shape form="star" size="0.4 0.4 0.06" colour="#ffc040" glow="0.7" roll="0.1"/></look>
  </type>

  <type name="crate" symbol="$*" blocked-by="wall crate">
    <look><model file="crate.zae" size="0.86"/></look>
    <look name="stowed"><model file="stowed.zae" size="0.86"/><halo colour="#fb5" size="1.5" offset="0 0 0.5" pulse="0.1"/></look>
    <when test="touching(mark) and not gliding">
      <show look="stowed"/><burst colour="#fd6" amount="24" size="0.1" speed="4" gravity="3"/><sound file="stow.ogg" caption="A crate is stowed"/>
    </when>
    <!-- One that is off its mark, with walls on two sides that meet, can never be moved again. -->
    <look name="stuck"><model file="crate.zae" size="0.86" colour="#a88"/><text says="Stuck!" size="0.36" offset="0 0.75 0.6"/></look>
    <when test="not touching(mark) and not gliding">
      <show look="usual"/>
      <show look="stuck" if="count(wall, y = self.y and abs(x - self.x) = 1) and count(wall, x = self.x and abs(y - self.y) = 1)"/>
    </when>
  </type>

  <type name="penguin" symbol="@+" blocked-by="wall crate">
    <has go_x="0" go_y="0"/>
    <look><model file="penguin.zae" size="1.25" turn="face" plays="moving" rate="3.5" waddle="10" glow="0.2"/><light colour="#c96" size="3"/></look>
    <key name="left" delay="0.25" repeat="0.14"><set go_x="-1" go_y="0"/></key>
    <key name="right" delay="0.25" repeat="0.14"><set go_x="1" go_y="0"/></key>
    <key name="up" delay="0.25" repeat="0.14"><set go_x="0" go_y="-1"/></key>
    <key name="down" delay="0.25" repeat="0.14"><set go_x="0" go_y="1"/></key>
    <!-- The crate ahead goes first, if it can, and that makes room. -->
    <always if="(go_x or go_y) and not gliding">
      <move target="crate" if="x = self.x + self.go_x and y = self.y + self.go_y" x="self.go_x" y="self.go_y" speed="7.5">
        <add game.pushes="1"/><sound file="push.ogg" caption="A crate scrapes"/><burst colour="#abd" amount="5" size="0.12" speed="2"/>
        <spawn target="self" type="footprint"><set number="game.pushes" moves="game.moves" dx="self.go_x" dy="self.go_y"/></spawn>
      </move>
      <move x="go_x" y="go_y" speed="7.5"><add game.moves="1"/><sound file="step.ogg" pitch="1 + game.moves % 2 / 6"/></move>
      <set dx="go_x" dy="go_y" go_x="0" go_y="0"/>
    </always>
  </type>

  <!-- Each push leaves an unseen footprint, which knows how to take it back. -->
  <type name="footprint">
    <has number="0" moves="0"/>
    <on signal="undo">
      <do target="crate" if="x = self.x + 2 * self.dx and y = self.y + 2 * self.dy">
        <add x="-self.dx" y="-self.dy"/><show look="usual" if="not touching(mark)"/>
      </do>
      <teleport target="penguin" x="self.x" y="self.y"/>
      <set game.pushes="number - 1" game.moves="moves"/><sound file="push.ogg" pitch="1.5"/><remove/>
    </on>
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
  <level title="Three in a Row" par="44">
    #########
    ##  #   #
    #   $  @#
    #  # # ##
    # $  #$ #
    ###...  #
    #########
  </level>
  <level title="Four Corners" par="45">
    #########
    ##  .  ##
    #   #   #
    # .#@ . #
    # $$$ $ #
    ##  .  ##
    #########
  </level>
  <level title="The Side Door" par="51">
    #########
    # @ #   #
    # $$    #
    ## ###  #
    #   ..  #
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
  <level title="The Ice House" par="56">
    ##########
    ###   #. #
    # $  $.. #
    # $## # ##
    #  @#    #
    ###   #  #
    ##########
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
  <level title="The Customs Yard" par="91">
    ##########
    # .###  @#
    #... $$# #
    ## #   $ #
    #    ##$##
    #  #     #
    ##########
  </level>
  <level title="The Long Night" par="104">
    ###########
    #   ##  ###
    # #       #
    #  .# ##$ #
    ### #  $@##
    #. .. $#$ #
    #  #      #
    ###########
  </level>
  <level title="The Harbour Master" par="108">
    ##########
    #   ##   #
    #        #
    ### #. ###
    #@$$#.   #
    # $  .   #
    ##########
  </level>
</game>

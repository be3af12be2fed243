<game version="1" title="Chomp" about="Eat every berry. The arrow keys steer, and a mushroom turns the tables on the hunters.">
  <has score="0" lives="3" pace="5" bounty="200" began="0"/>
  <start><set pace="min(4.4 + 0.4 * level, 7)"/><signal target="self" name="ready"/></start>
  <on signal="ready"><set began="time()"/><freeze seconds="1.5"/></on>
  <when test="count(food) = 0"><win then="cycle"/></when>

  <type name="hedge" symbol="#"><look><shape colour="#264"/></look></type>
  <type name="gate" symbol="-"><look><shape colour="#863"/></look></type>
  <type name="den" symbol="T"><has width="0.2" height="0.2"/></type>

  <type name="food">
    <has width="0.25" height="0.25" points="10"/>
    <hit with="hedgehog"><remove/><add game.score="points"/></hit>
  </type>
  <type name="berry" is="food" symbol="."><look><shape form="ball" colour="#f46"/></look></type>
  <type name="mushroom" is="food" symbol="o">
    <has width="0.6" height="0.6" points="50"/>
    <look><shape form="ball" colour="#8ff"/></look>
    <removed><set game.bounty="200"/><attach target="hunter" if="not eaten" behaviour="scared"/></removed>
  </type>

  <type name="runner" blocked-by="hedge">
    <has width="0.7" height="0.7" home_x="0" home_y="0"/>
    <start><set home_x="x" home_y="y"/></start>
    <on signal="ready"><teleport x="home_x" y="home_y"/><set dx="0" dy="0"/></on>
    <!-- The tunnel: one who reaches either edge, heading out, comes in at the other. -->
    <always if="not gliding and dx * (x - 10.5) > 9.5"><teleport x="21 - x"/></always>
  </type>

  <type name="hedgehog" is="runner" symbol="H" blocked-by="gate">
    <has wish_x="0" wish_y="0"/>
    <look><shape form="ball" colour="#fc4"/></look>
    <!-- A turn is remembered until there is an opening for it. -->
    <always if="held(left) != held(right)"><set wish_x="held(right) - held(left)" wish_y="0"/></always>
    <always if="held(up) != held(down)"><set wish_x="0" wish_y="held(down) - held(up)"/></always>
    <always if="not gliding">
      <move x="wish_x" y="wish_y" speed="game.pace + 0.8">
        <else><move x="dx" y="dy" speed="game.pace + 0.8"/></else>
      </move>
    </always>
    <on signal="ready"><set wish_x="0" wish_y="0"/></on>
    <hit with="hunter" if="not other.scared and not other.eaten"><signal target="self" name="caught"/></hit>
    <on signal="caught" if="time() > game.began">
      <burst colour="#fc4"/>
      <add game.lives="-1"/>
      <do if="game.lives > 0">
        <signal target="runner" name="ready"/>
        <signal target="game" name="ready"/>
        <else><lose/></else>
      </do>
    </on>
  </type>

  <!-- Every hunter takes the shortest way to its aim. They differ in where they aim. -->
  <type name="hunter" is="runner">
    <has aim_x="0" aim_y="0" corner_x="0" corner_y="0" wait="0" haste="1"/>
    <look name="scared"><shape colour="#34f"/></look>
    <look name="rallying"><shape colour="#ccf"/></look>
    <look name="eaten"><shape form="ball" colour="#555"/></look>
    <on signal="ready"><detach behaviour="scared"/><detach behaviour="eaten"/><signal target="self" name="calm"/></on>
    <on signal="calm"><set haste="1"/><show look="usual"/></on>
    <always if="not gliding and time() - game.began > wait">
      <do if="eaten"><set aim_x="den.x" aim_y="den.y"/></do>
      <do if="scared"><set aim_x="21 - hedgehog.x + random(-6, 6)" aim_y="15 - hedgehog.y + random(-6, 6)"/></do>
      <do if="not scared and not eaten">
        <do if="(time() - game.began) % 25 > 5">
          <signal target="self" name="aim"/>
          <else><set aim_x="corner_x" aim_y="corner_y"/></else>
        </do>
      </do>
      <seek x="aim_x" y="aim_y" speed="game.pace * haste" back="false"/>
    </always>
  </type>
  <type name="fox" is="hunter" symbol="F">  <!-- runs straight at you -->
    <has corner_x="19.5" corner_y="1.5"/>
    <look><shape colour="#f52"/></look>
    <on signal="aim"><set aim_x="hedgehog.x" aim_y="hedgehog.y"/></on>
  </type>
  <type name="owl" is="hunter" symbol="O">  <!-- cuts you off -->
    <has corner_x="1.5" corner_y="1.5" wait="2"/>
    <look><shape colour="#f9d"/></look>
    <on signal="aim"><set aim_x="hedgehog.x + 4 * hedgehog.dx" aim_y="hedgehog.y + 4 * hedgehog.dy"/></on>
  </type>
  <type name="toad" is="hunter" symbol="T">  <!-- closes in from the side that the fox is not on -->
    <has corner_x="19.5" corner_y="13.5" wait="5"/>
    <look><shape colour="#4d8"/></look>
    <on signal="aim"><set aim_x="2 * hedgehog.x - fox.x" aim_y="2 * hedgehog.y - fox.y"/></on>
  </type>
  <type name="moth" is="hunter" symbol="M">  <!-- loses its nerve when it comes close -->
    <has corner_x="1.5" corner_y="13.5" wait="8"/>
    <look><shape colour="#edb"/></look>
    <on signal="aim">
      <set aim_x="hedgehog.x" aim_y="hedgehog.y"/>
      <set if="abs(x - aim_x) + abs(y - aim_y) below 6" aim_x="corner_x" aim_y="corner_y"/>
    </on>
  </type>

  <behaviour name="scared">
    <start><set haste="0.6" dx="-dx" dy="-dy"/><show look="scared"/></start>
    <after seconds="max(6 - game.level, 0.5)"><show look="rallying"/></after>
    <after seconds="max(8 - game.level, 2.5)"><detach behaviour="scared"/><signal target="self" name="calm"/></after>
    <hit with="hedgehog">
      <add game.score="game.bounty" game.bounty="game.bounty"/>
      <burst colour="#8ff"/>
      <detach behaviour="scared"/>
      <attach behaviour="eaten"/>
      <freeze seconds="0.3"/>
    </hit>
  </behaviour>
  <behaviour name="eaten">
    <start><set haste="2"/><show look="eaten"/></start>
    <hit with="den"><detach behaviour="eaten"/><signal target="self" name="calm"/></hit>
  </behaviour>

  <level title="The Kitchen Garden">
    #####################
    #.........#.........#
    #o##.####.#.####.##o#
    #...................#
    #.##.#.#######.#.##.#
    #....#    F    #....#
    ####.# ###-### #.####
        .  #O T M#  .
    ####.# ####### #.####
    #....#    H    #....#
    #.##.#.#######.#.##.#
    #o.#.............#.o#
    ##.#.####.#.####.#.##
    #.........#.........#
    #####################
  </level>
  <level title="The Knot">
    #####################
    #o....#.......#....o#
    #.###.#.#####.#.###.#
    #.#...............#.#
    #.#.###.##.##.###.#.#
    #.....    F    .....#
    ###.## ###-### ##.###
       ... #O T M# ...
    ###.## ####### ##.###
    #.....    H    .....#
    #.###.###.#.###.###.#
    #...#.....#.....#...#
    #.#.#.#.#####.#.#.#.#
    #o....#.......#....o#
    #####################
  </level>
</game>

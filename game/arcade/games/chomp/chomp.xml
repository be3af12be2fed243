<game version="1" title="Hedgerow" about="Eat every berry. A toadstool turns the hunters into snails.">
  <stage margin="0.6 1 0.5" backdrop="backdrop.webp" moods="#fff #dfe #fcd #bcf" floor-picture="path.webp" floor-repeat="4"
         frame="#6a5a58" sun="#dde6ff" shade="#7880b0" accent="#c8f080" music="music.ogg" won="won.ogg" lost="lost.ogg" demo="demo.txt">
    <figure label="Lives" value="lives" style="pips"/> <hint keys="left up down right" says="Run"/>
    <weather colour="#df6" amount="40" rise="0.2"/>
    <prop at="0 0, 1 0, 0 1, 1 1"><model file="lantern.zae" size="2"/><halo colour="#f93" size="4" offset="0 0 1.2" pulse="0.06"/></prop>
  </stage>

  <has score="0" lives="3" pace="5" bounty="200" began="0" next_life="5000"/>
  <start><set pace="min(4.4 + 0.4 * level, 7)"/><signal target="self" name="ready"/></start>
  <on signal="ready"><set began="time()"/><freeze seconds="1.5"/></on>
  <when test="count(food) = 0"><win then="cycle"/></when>
  <when test="score >= next_life">
    <add lives="1" next_life="10000"/><spawn target="hedgehog" type="notice" z="1"/><sound file="spell.ogg" pitch="1.5"/>
  </when>
  <type name="notice">
    <has vy="-1.5"/><look><text says="Extra life!" size="0.8" colour="#ffe890"/></look><after seconds="1.5"><remove/></after>
  </type>

  <type name="hedge" symbol="#"><look><shape picture="leaves.webp" size="0.78 0.78 0.55" gloss="0.1" joins="true"/></look></type>
  <type name="gate" symbol="-"><look><shape colour="#c8905c" size="1.3 0.16 0.4"/></look></type>
  <type name="den" symbol="T"><has width="0.2" height="0.2"/></type>

  <type name="food">
    <has width="0.25" height="0.25" points="10"/>
    <hit with="hedgehog"><remove/><add game.score="points"/><sound file="nibble.ogg" pitch="1 + count(food) % 3 / 8" volume="0.7"/></hit>
  </type>
  <type name="berry" is="food" symbol=".">
    <look><shape form="ball" colour="#ff4060" size="0.28" glow="0.6" offset="0 0 0.15"/></look>
  </type>
  <type name="mushroom" is="food" symbol="o">
    <has width="0.6" height="0.6" points="50"/>
    <look><model file="toadstool.zae" size="0.9" pulse="0.1"/><halo colour="#2ac" size="2.6" pulse="0.2"/></look>
    <removed>
      <set game.bounty="200"/><attach target="hunter" if="not eaten" behaviour="scared"/>
      <burst colour="#6ef" amount="50" speed="12" gravity="0"/><sound file="spell.ogg" caption="A spell is cast"/>
    </removed>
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
    <look><model file="hedgehog.zae" size="1.45" turn="face" plays="moving" rate="4" waddle="7" glow="0.15"/><light colour="#fc8" size="5" offset="0 0.6 0.6"/></look>
    <look name="waiting">
      <model file="hedgehog.zae" size="1.45" glow="0.3"/><light colour="#fc8" size="5" offset="0 0.6 0.6"/>
      <shape form="ring" size="1.9 1.9 0.08" offset="0 0 0.6" colour="#ffe060" glow="1" pulse="0.1"/><text says="Ready?" offset="0 1.5 0.5" size="0.8" colour="#ffe890"/>
    </look>
    <look name="dazed"><model file="hedgehog.zae" size="1.45" spin="3" bob="0.2"/><light colour="#f64" size="5"/></look>
    <!-- A turn is remembered until there is an opening for it. -->
    <always if="held(left) != held(right)"><set wish_x="held(right) - held(left)" wish_y="0"/></always>
    <always if="held(up) != held(down)"><set wish_x="0" wish_y="held(down) - held(up)"/></always>
    <always if="not gliding">
      <set if="abs(x - 10.5) > 10.5" wish_x="dx" wish_y="0"/>  <!-- beyond the tunnel's mouth, the only way is in -->
      <move x="wish_x" y="wish_y" speed="game.pace + 0.8">
        <else><move x="dx" y="dy" speed="game.pace + 0.8"/></else>
      </move>
    </always>
    <on signal="ready"><set wish_x="0" wish_y="0"/><show look="waiting"/></on>
    <start><show look="waiting"/></start><when test="dx or dy"><show look="usual"/></when>
    <hit with="hunter" if="not other.scared and not other.eaten"><attach behaviour="caught" if="not caught"/></hit>
  </type>
  <behaviour name="caught">
    <start>
      <show look="dazed"/><burst colour="#fda" amount="30" shake="0.3"/><sound file="squeak.ogg" caption="The hedgehog squeaks"/>
      <add game.lives="-1"/><lose if="game.lives = 0"/><freeze seconds="1"/>
    </start>
    <after seconds="0"><detach behaviour="caught"/><signal target="runner" name="ready"/><signal target="game" name="ready"/></after>
  </behaviour>

  <!-- Every hunter takes the shortest way to its aim. They differ in where they aim. -->
  <type name="hunter" is="runner">
    <has aim_x="0" aim_y="0" corner_x="0" corner_y="0" wait="0" haste="1"/>
    <look name="scared"><model file="snail.zae" size="1.2" turn="face" rate="2" glow="0.2"/></look>
    <look name="rallying"><model file="snail.zae" size="1.2" turn="face" rate="2" glow="0.2" blink="3" pulse="0.2" waddle="25"/></look>
    <look name="eaten"><halo colour="#9df" size="1.6"/><trail colour="#9df" size="0.3"/></look>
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
    <look><model file="fox.zae" size="1.5" turn="face" plays="moving" rate="4" glow="0.25"/></look>
    <on signal="aim"><set aim_x="hedgehog.x" aim_y="hedgehog.y"/></on>
  </type>
  <type name="owl" is="hunter" symbol="O">  <!-- cuts you off -->
    <has corner_x="1.5" corner_y="1.5" wait="2"/>
    <look><model file="owl.zae" size="1.45" turn="face" rate="3" bob="0.08" glow="0.25"/></look>
    <on signal="aim"><set aim_x="hedgehog.x + 4 * hedgehog.dx" aim_y="hedgehog.y + 4 * hedgehog.dy"/></on>
  </type>
  <type name="toad" is="hunter" symbol="T">  <!-- closes in from the side that the fox is not on -->
    <has corner_x="19.5" corner_y="13.5" wait="5"/>
    <look><model file="toad.zae" size="1.2" turn="face" plays="moving" rate="3" waddle="12" glow="0.25"/></look>
    <on signal="aim"><set aim_x="2 * hedgehog.x - fox.x" aim_y="2 * hedgehog.y - fox.y"/></on>
  </type>
  <type name="moth" is="hunter" symbol="M">  <!-- loses its nerve when it comes close -->
    <has corner_x="1.5" corner_y="13.5" wait="8"/>
    <look><model file="moth.zae" size="1.45" turn="face" rate="5" bob="0.1" offset="0 0 0.35" glow="0.25"/></look>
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
      <popup value="game.bounty"/><burst colour="#6bf" amount="24"/><sound file="gulp.ogg" caption="A snail is eaten"/>
      <add game.score="game.bounty" game.bounty="game.bounty"/>
      <detach behaviour="scared"/><attach behaviour="eaten"/><freeze seconds="0.3"/>
    </hit>
  </behaviour>
  <behaviour name="eaten">
    <start><set haste="2"/><show look="eaten"/></start>
    <hit with="den"><detach behaviour="eaten"/><signal target="self" name="calm"/></hit>
  </behaviour>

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
  <level title="The Orchard">
    #####################
    #...o...#...#...o...#
    #.##.##.#.#.#.##.##.#
    #.........#.........#
    ###.#.###.#.###.#.###
    #...#.    F    .#...#
    #.###.####-####.###.#
     .....# O T M #..... 
    #.###.#########.###.#
    #...#.    H    .#...#
    ###.#.#.#####.#.#.###
    #.....#...#...#.....#
    #.#######.#.#######.#
    #....o.........o....#
    #####################
  </level>
  <level title="The Long Walk">
    #####################
    #...................#
    #.########.########.#
    #.#o.............o#.#
    #.#.###.#####.###.#.#
    #...#.    F    .#...#
    ###.#.####-####.#.###
       ...# O T M #...
    ###.#.#########.#.###
    #...#.    H    .#...#
    #.#.#####.#.#####.#.#
    #.#.......#.......#.#
    #.#######.#.#######.#
    #.........o.........#
    #####################
  </level>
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
</game>

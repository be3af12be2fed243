<game version="1" title="Pearl Diver" about="Bat the pearl at the coral, and catch what drifts down.">
  <stage stance="wall" board="open" margin="0.3 0.2 0.6" backdrop="backdrop.webp" moods="#bcd #9dc #dbb #89d #77a #c9b"
         shade="#7fa0c0" accent="#8ff0e0" music="music.ogg" won="won.ogg" lost="lost.ogg" demo="demo.txt">
    <figure label="Pearls" value="lives" style="pips"/>
    <hint keys="left right" says="Scuttle"/> <hint keys="space" says="Serve, or shoot"/>
    <weather colour="#9de" rise="1.2" size="0.16" amount="50"/>
    <prop at="0 1, 1 1" out="1.6"><model file="reef.zae" size="4.5" offset="0 0.2 1" /></prop>
    <prop at="0 0.92, 1 0.88" out="4.2"><model file="kelp.zae" size="9" offset="0 0 -2" rate="0.25"/></prop>
    <prop at="1 0.3, 1.12 0.45" out="2"><sprite file="jellyfish.webp" frames="6" rate="5" size="2" bob="0.15" glow="0.3"/></prop>
  </stage>

  <has score="0" lives="3" pace="9" run="0"/>
  <start><set pace="min(8.2 + 0.9 * level, 17)"/></start>
  <every seconds="10"><set pace="min(pace + 0.4, 19)"/></every>
  <when test="count(coral) = 0"><add score="100 * lives"/><popup value="100 * lives"/><win then="cycle"/></when>
  <when test="lives = 0"><lose/></when>

  <type name="solid"/>
  <type name="rock" is="solid" symbol="#">
    <look><model file="boulder.zae" size="1.3" vary="0.7"/></look>
    <hit with="pearl"><sound file="knock.ogg"/></hit>
  </type>

  <type name="crab" symbol="C" blocked-by="rock">
    <has width="3.4" height="0.45"/>
    <look>
      <shape form="capsule" colour="#ffe0b0" glow="0.2"/>
      <model file="crab.zae" size="2.3" offset="0 0.8" plays="moving" rate="5" waddle="3"/>
    </look>
    <start><spawn type="pearl" y="-0.55"/></start>
    <always><set vx="16 * (held(right) - held(left))"/></always>
    <hit with="pearl" if="not other.carried"><sound file="bat.ogg" caption="The crab bats"/><set game.run="0"/></hit>
  </type>

  <type name="pearl" blocked-by="solid crab">
    <has width="0.55" height="0.55" carried="true"/>
    <look><shape form="ball" glow="0.7" gloss="1"/><halo colour="#fdf"/><light colour="#fed" size="4"/><trail colour="#8cd"/></look>
    <hit with="solid"><bounce/></hit>
    <!-- The farther from the crab's middle it lands, the flatter it flies. -->
    <hit with="crab" if="not carried"><launch x="3 * (x - other.x) / other.width" y="-1" speed="game.pace"/></hit>
    <!-- One that is pinned under the crab would roll from side to side for ever. -->
    <when test="vy = 0 and not carried"><launch x="vx" y="game.pace" speed="game.pace"/></when>
    <when test="y > 18.5">
      <remove/><sound file="sink.ogg" caption="The pearl sinks"/><burst amount="40" gravity="-12" shake="0.3" life="1"/>
      <add game.lives="-1"/>
      <spawn target="crab" if="game.lives > 0" type="pearl" y="-0.55"/>
    </when>
  </type>
  <behaviour name="carried">
    <always><set x="crab.x"/></always>
    <key name="space"><detach behaviour="carried"/><launch x="0.4" y="-1" speed="game.pace"/><sound file="bat.ogg"/></key>
  </behaviour>

  <!-- Each coral that breaks before the pearl comes back is worth more, and rings a tone higher. -->
  <type name="coral" is="solid">
    <has width="2" strength="1"/>
    <hit with="pearl shot">
      <add strength="-1"/><show look="cracked"/><remove if="strength below 1"/><sound if="strength > 0" file="knock.ogg" pitch="1.5"/>
    </hit>
    <removed>
      <set game.run="min(game.run + 1, 9)"/><add game.score="10 * game.run"/><popup value="10 * game.run"/>
      <burst amount="16" size="0.28"/><sound file="crumble.ogg" pitch="(7 + game.run) / 8" caption="Coral breaks"/>
      <spawn if="random(0, 1) below 0.16" type="starfish urchin starfish urchin heart" pick="bag"/>
    </removed>
  </type>
  <type name="rose" is="coral" symbol="r"><look><model file="coral.zae" size="1.94" colour="#ff5c8a"/></look></type>
  <type name="sun" is="coral" symbol="s"><look><model file="coral.zae" size="1.94" colour="#ffb030"/></look></type>
  <type name="mint" is="coral" symbol="m"><look><model file="coral.zae" size="1.94" colour="#48e0a0"/></look></type>
  <type name="clam" is="coral" symbol="O">
    <has strength="2"/>
    <look><model file="clam.zae" size="1.94" colour="#c898ff"/></look>
    <look name="cracked"><model file="rubble.zae" size="1.94" colour="#c898ff"/></look>
  </type>

  <!-- Gifts sink, and the crab catches them. -->
  <type name="gift">
    <has vy="4"/>
    <hit with="crab"><remove/><add game.score="25"/><burst amount="24"/><sound file="gift.ogg" caption="A gift is caught"/></hit>
    <after seconds="6"><remove/></after>
  </type>
  <type name="starfish" is="gift">
    <look><shape form="star" colour="#ffd040" glow="0.5" size="1.2" roll="0.4"/><halo colour="#a82"/></look>
    <hit with="crab"><attach target="other" behaviour="wide"/><spawn type="notice" y="-1"/></hit>
  </type>
  <type name="urchin" is="gift">
    <look><shape form="gem" colour="#50e0ff" glow="0.5" spin="0.6"/><halo colour="#28a"/></look>
    <hit with="crab"><attach target="other" behaviour="armed"/><spawn type="notice" y="-1"><show look="armed"/></spawn></hit>
  </type>
  <type name="heart" is="gift">
    <look><shape form="heart" colour="#ff4868" glow="0.5" pulse="0.15"/><halo colour="#a24"/></look>
    <hit with="crab"><set game.lives="min(game.lives + 1, 6)"/><spawn type="notice" y="-1"><show look="life"/></spawn></hit>
  </type>
  <type name="notice">
    <has vy="-2"/><after seconds="1.2"><remove/></after>
    <look><text says="Wide shell!" size="0.9" colour="#ffe890"/></look>
    <look name="armed"><text says="Shoot!" size="0.9" colour="#a0f0ff"/></look>
    <look name="life"><text says="Extra pearl!" size="0.9" colour="#ffb0c0"/></look>
  </type>
  <behaviour name="wide">
    <start><set width="5.2" x="max(3.6, min(x, 17.4))"/></start>
    <after seconds="15"><set width="3.4"/><detach behaviour="wide"/></after>
  </behaviour>
  <behaviour name="armed">
    <start><spawn type="charge"/></start>
    <key name="space" repeat="0.3"><spawn type="shot" y="-0.6"/><sound file="spit.ogg"/></key>
    <after seconds="10"><detach behaviour="armed"/></after>
  </behaviour>
  <type name="charge">
    <look><shape form="gem" colour="#50e0ff" glow="0.8" size="0.6" offset="0 0 0.5" spin="1"/><halo colour="#28a"/></look>
    <always><set x="crab.x"/><remove if="not crab.armed"/></always>
  </type>
  <type name="shot" blocked-by="solid">
    <has width="0.4" height="0.4" vy="-20"/>
    <look><shape form="ring" colour="#aef" glow="1"/><halo colour="#48a"/></look>
    <hit with="solid"><remove/></hit>
  </type>

  <layout name="court">
    #####################
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #...................#
    #.........C.........#
    #...................#
  </layout>
  <level title="The Shallows" layouts="court">
    .
    .
    .
    ....r.r.r.r.r.r.r
    ...s.s.s.s.s.s.s.s
    ....m.m.m.m.m.m.m
    .......r.r.r.r
  </level>
  <level title="The Fan" layouts="court">
    .
    .
    ........O.O.O
    .....r.r.r.r.r.r
    ..s.s.s.s.s.s.s.s.s
    ...m.m.m.....m.m.m
    ..r.r...........r.r
  </level>
  <level title="The Big Fish" layouts="court">
    .
    .
    .......r.r.r
    ....s.s.s.s.s.....r
    ...s.#.m.m.m.s...r
    ..s.s.O.O.O.m.s.O
    ...s.s.m.m.m.s...r
    ....s.s.s.s.s.....r
    ........r.r
  </level>
  <level title="The Wreck" layouts="court">
    .
    ..........O.r
    ........s.O.s.s
    ......s.s.O.s.s.s
    ..........O
    ..O.O.r.r.r.r.r.O.O
    ...O.m.m.m.m.m.m.O
    .....##..O.O..##
  </level>
  <level title="The Oyster Bed" layouts="court">
    .
    .
    ..O.r.O.r.O.r.O.r.O
    ...s.O.s.O.O.s.O.s
    ..O.m.O.m.O.m.O.m.O
    ...r.r.r.r.r.r.r.r
    .
    ...###...###...###
  </level>
  <level title="The Kraken" layouts="court">
    .
    .......O.O.O.O
    ......O.r.r.r.O
    .....O.r.#.#.r.O
    .....O.r.r.r.r.O
    ......O.O.O.O.O
    ....m..s..m..s..m
    ...m...s..m..s...m
    ..O...O...O...O...O
  </level>
</game>

<game version="1" title="Tin Swarm" about="Shoot down the clockwork insects before they reach the town.">
  <stage stance="wall" board="open" margin="0 0 0.6" backdrop="backdrop.webp" moods="#fff #ecd #b9e #89d #9cc"
         sun="#ffe8d0" shade="#a088b0" music="music.ogg" won="won.ogg" lost="lost.ogg" demo="demo.txt">
    <figure label="Cannons" value="lives" style="pips"/> <hint keys="left right" says="Roll"/> <hint keys="space" says="Fire"/>
    <weather colour="#f94" amount="30" rise="0.7" size="0.1"/>
    <prop at="-0.42 1, -0.19 1, 0.04 1, 0.27 1, 0.5 1, 0.73 1, 0.96 1, 1.19 1, 1.42 1"><model file="houses.zae" size="5.4" offset="0 0.45 1"/></prop>
    <prop at="0.5 1"><shape form="panel" size="49 40" offset="0 21.4 1.2" colour="#2c2040" gloss="0"/></prop>
    <prop at="0.025 0.9, 0.975 0.9">  <!-- lamps, where the cannon's track ends -->
      <shape size="0.3 1.5 0.3" colour="#604858"/><shape form="ball" size="0.5" offset="0 -0.95" colour="#ffd890" glow="1.5"/>
      <halo offset="0 -0.95" size="2.4" colour="#c73" pulse="0.05"/>
    </prop>
  </stage>

  <has score="0" lives="3" way="1" beat="0" next_life="1500"/>
  <start><set way="1"/><freeze seconds="1"/></start>
  <when test="count(beetle) = 0"><win then="cycle"/></when>
  <when test="lives = 0"><lose/></when>
  <when test="score >= next_life">
    <add lives="1" next_life="3000"/><spawn target="cannon" type="notice" y="-4.5"/><sound file="prize.ogg" pitch="1.5"/>
  </when>
  <type name="notice">
    <has vy="-1.5"/><look><text says="Extra cannon!" size="0.8" colour="#ffe890"/></look><after seconds="1.5"><remove/></after>
  </type>

  <!-- The beetles are one group, so all turn when any meets an edge. The fewer they are, the faster they march. -->
  <every seconds="(count(beetle) + 1) / (50 + 9 * level)">
    <move target="beetle" x="game.way / 4">
      <else><set game.way="-game.way"/><move y="0.5"/></else>
    </move>
    <set beat="1 - beat"/><sound file="tick.ogg" pitch="1 + beat / 5" volume="0.5" caption="Clockwork ticks"/>
  </every>
  <sometimes seconds="25" if="count(airship) = 0"><spawn type="airship" x="-1" y="0.5"/></sometimes>

  <type name="edge" symbol="|"><has height="40"/></type>
  <type name="roofs" symbol="_"><has width="50"/><look><shape size="70 0.25 1" offset="0 -0.45" colour="#705058"/></look></type>

  <type name="cannon" symbol="A" blocked-by="edge">
    <has width="1.2" height="0.7"/>
    <look><model file="cannon.zae" size="1.7" offset="0 -0.35" plays="moving" rate="3" glow="0.2"/></look>
    <always><set vx="9 * (held(right) - held(left))"/></always>
    <key name="space" repeat="0.25" if="count(shot) = 0">
      <spawn type="shot" y="-0.9"><burst colour="#fc8" amount="6" life="0.3"/></spawn><sound file="fire.ogg" volume="0.7"/>
    </key>
    <hit with="bomb">
      <burst colour="#f93" amount="80" speed="14" size="0.3" life="1" shake="0.5"/><sound file="boom.ogg" caption="The cannon is hit"/>
      <add game.lives="-1"/><remove target="bomb"/><freeze seconds="1"/>
    </hit>
  </type>

  <type name="beetle" symbol="a" blocked-by="edge">
    <has width="1.1" height="0.9" group="1" points="10"/>
    <look><model file="beetle.zae" size="1.55" rate="1.5" glow="0.2"/></look>
    <!-- Only the lowest of each column drops bombs. -->
    <sometimes seconds="max(15 - 1.5 * game.level, 4)" if="count(beetle, x = self.x and y > self.y) = 0">
      <spawn type="bomb" y="0.6"><set vy="min(5.5 + game.level / 2, 10)"/></spawn>
    </sometimes>
    <hit with="shot">
      <remove/><add game.score="points"/><popup value="points"/>
      <burst colour="#fc6" amount="18" speed="9" gravity="16"/><sound file="clatter.ogg" pitch="0.8 + points / 60" caption="Tin clatters"/>
    </hit>
    <hit with="roofs cannon"><lose/></hit>
  </type>
  <type name="wasp" is="beetle" symbol="b"><has points="20"/><look><model file="wasp.zae" size="1.5" rate="3" glow="0.2"/></look></type>
  <type name="dragonfly" is="beetle" symbol="c"><has points="30"/><look><model file="dragonfly.zae" size="1.55" rate="2.5" glow="0.2"/></look></type>

  <type name="airship">
    <has width="1.6" height="0.7" vx="4" points="0"/>
    <look><model file="airship.zae" size="2.2" rate="4" bob="0.08" glow="0.2"/></look>
    <start><set points="50 * floor(random(1, 7))"/></start>
    <hit with="shot">
      <remove/><add game.score="points"/><popup value="points"/>
      <burst colour="#f8c" amount="70" speed="15" life="1.1" shake="0.2"/><sound file="prize.ogg" caption="The airship bursts"/>
    </hit>
    <after seconds="6.5"><remove/></after>
  </type>

  <type name="cloud" symbol="#">
    <has strength="3"/>
    <look><model file="cloud.zae" size="1.5" pulse="0.04" glow="0.2"/></look>
    <look name="worn"><model file="cloud.zae" size="1.15" colour="#dcd" glow="0.2"/></look>
    <look name="ragged"><model file="cloud.zae" size="0.8" colour="#a9b" glow="0.2"/></look>
    <hit with="shot bomb">
      <add strength="-1"/><show look="worn"/><show look="ragged" if="strength = 1"/><remove if="strength below 1"/>
      <burst colour="#cbc" amount="8" size="0.35" speed="3" gravity="0"/><sound file="puff.ogg" caption="A cloud thins"/>
    </hit>
    <hit with="beetle"><remove/></hit>
  </type>

  <type name="shot" blocked-by="cloud beetle">
    <has width="0.15" height="0.5" vy="-24"/>
    <look><shape form="cone" size="0.25 0.6" colour="#ffe8a0" glow="2"/><halo colour="#fa4" size="1.6"/><trail colour="#f93"/><light colour="#fb6" size="4"/></look>
    <hit with="cloud beetle airship bomb"><remove/></hit>
    <when test="y below -0.5"><remove/></when>
  </type>
  <type name="bomb">
    <has width="0.25" height="0.5"/>
    <look><model file="cog.zae" size="0.6" roll="1.5"/><halo colour="#2c6" size="1.6"/></look>
    <hit with="cloud roofs shot"><remove/></hit>
  </type>

  <layout name="town">
    .
    .
    .
    .
    .
    .
    .
    .
    |.....................|
    .
    .
    ...###....###....###
    ...#.#....#.#....#.#
    .
    ...........A
    ..........._
  </layout>
  <level title="Scouts" layouts="town">
    .
    ......c.c.c.c.c.c
    .....b.b.b.b.b.b.b
    ......a.a.a.a.a.a
    .....a.a.a.a.a.a.a
  </level>
  <level title="The Swarm" layouts="town">
    .
    .....c.c.c.c.c.c.c
    ......b.b.b.b.b.b
    .....b.b.b.b.b.b.b
    ......a.a.a.a.a.a
    .....a.a.a.a.a.a.a
  </level>
  <level title="The Wedge" layouts="town">
    .
    ...c.c.c.c.c.c.c.c.c
    ....b.b.b.b.b.b.b.b
    .....b.b.b.b.b.b.b
    ......a.a.a.a.a.a
    .......a.a.a.a.a
    ........a.a.a.a
  </level>
  <level title="The Pincers" layouts="town">
    .
    ...c.c.c.c...c.c.c.c
    ....c.c.c.....c.c.c
    ...b.b.b.b.b.b.b.b.b
    ....b.b.b.b.b.b.b.b
    ...a.a.a.......a.a.a
    ....a.a.........a.a
  </level>
  <level title="The Queen" layouts="town">
    .
    ...c.c....c.c....c.c
    ....c.c.c.c.c.c.c.c
    .....b.b.b.b.b.b.b
    ......b.b.b.b.b.b
    .....a.a.a.a.a.a.a
    ....a.a...a.a...a.a
    ...a.a.....a.....a.a
  </level>
</game>

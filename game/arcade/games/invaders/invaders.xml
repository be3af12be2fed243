<game version="1" title="Invaders" about="Shoot the clockwork beetles before they land. Left and right move the cannon; Space fires.">
  <has score="0" lives="3" way="1"/>
  <start><set way="1"/><freeze seconds="1"/></start>
  <when test="count(beetle) = 0"><win then="cycle"/></when>
  <when test="lives = 0"><lose/></when>

  <!-- The beetles are one group, so all turn when any meets an edge. The fewer they are, the faster they march. -->
  <every seconds="(count(beetle) + 1) / (70 + 12 * level)">
    <move target="beetle" x="game.way / 4">
      <else><set game.way="-game.way"/><move y="0.5"/></else>
    </move>
  </every>
  <sometimes seconds="25" if="count(airship) = 0"><spawn type="airship" x="-1" y="0.5"/></sometimes>

  <type name="edge" symbol="|"><has height="40"/></type>
  <type name="roofs" symbol="_"><has width="50"/></type>

  <type name="cannon" symbol="A" blocked-by="edge">
    <has width="1.2" height="0.7"/>
    <look><shape colour="#db5"/></look>
    <always><set vx="9 * (held(right) - held(left))"/></always>
    <key name="space" repeat="0.25" if="count(shot) = 0"><spawn type="shot" y="-0.6"/></key>
    <hit with="bomb">
      <add game.lives="-1"/>
      <burst colour="#db5"/>
      <remove target="bomb"/>
      <freeze seconds="1"/>
    </hit>
  </type>

  <type name="beetle" symbol="a" blocked-by="edge">
    <has width="0.8" height="0.7" group="1" points="10"/>
    <look><shape colour="#6c6"/></look>
    <!-- Only the lowest of each column drops bombs. -->
    <sometimes seconds="max(9 - game.level, 3)" if="count(beetle, x = self.x and y > self.y) = 0">
      <spawn type="bomb" y="0.6"><set vy="min(5.5 + game.level / 2, 10)"/></spawn>
    </sometimes>
    <hit with="shot"><remove/><add game.score="points"/><burst colour="#6c6"/></hit>
    <hit with="roofs cannon"><lose/></hit>
  </type>
  <type name="stag" is="beetle" symbol="b"><has points="20"/><look><shape colour="#5bd"/></look></type>
  <type name="scarab" is="beetle" symbol="c"><has points="30"/><look><shape colour="#d6d"/></look></type>

  <type name="airship">
    <has width="1.6" height="0.7" vx="4"/>
    <look><shape colour="#e44"/></look>
    <hit with="shot"><remove/><add game.score="50 * floor(random(1, 7))"/><burst colour="#e44"/></hit>
    <after seconds="6.5"><remove/></after>
  </type>

  <type name="cloud" symbol="#">
    <has strength="3"/>
    <look><shape colour="#eef"/></look>
    <look name="worn"><shape colour="#aab"/></look>
    <look name="ragged"><shape colour="#667"/></look>
    <hit with="shot bomb">
      <add strength="-1"/>
      <show look="worn"/>
      <show look="ragged" if="strength = 1"/>
      <remove if="strength below 1"/>
    </hit>
    <hit with="beetle"><remove/></hit>
  </type>

  <type name="shot" blocked-by="cloud beetle">
    <has width="0.15" height="0.5" vy="-24"/>
    <look><shape colour="#fe8"/></look>
    <hit with="cloud beetle airship bomb"><remove/></hit>
    <when test="y below -0.5"><remove/></when>
  </type>
  <type name="bomb">
    <has width="0.25" height="0.5"/>
    <look><shape form="ball" colour="#f84"/></look>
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
    .
    ...###....###....###
    ...#.#....#.#....#.#
    ...........A
    ..........._
  </layout>
  <level title="Scouts" layouts="town">
    .
    ......ccccccccccc
    ......bbbbbbbbbbb
    ......aaaaaaaaaaa
    ......aaaaaaaaaaa
  </level>
  <level title="The Swarm" layouts="town">
    .
    ......ccccccccccc
    ......bbbbbbbbbbb
    ......bbbbbbbbbbb
    ......aaaaaaaaaaa
    ......aaaaaaaaaaa
  </level>
  <level title="The Wedge" layouts="town">
    .
    ....ccccccccccccccc
    .....bbbbbbbbbbbbb
    ......bbbbbbbbbbb
    .......aaaaaaaaa
    ........aaaaaaa
    .........aaaaa
  </level>
</game>

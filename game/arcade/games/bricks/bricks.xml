<game version="1" title="Bricks" about="Bat the pearl at the coral. Left and right move the crab; Space serves and shoots.">
  <has score="0" lives="3" pace="9"/>
  <start><set pace="min(8 + level, 16)"/></start>
  <every seconds="10"><set pace="min(pace + 0.5, 18)"/></every>
  <when test="count(coral) = 0"><win then="cycle"/></when>
  <when test="lives = 0"><lose/></when>

  <type name="solid"/>
  <type name="wall" is="solid" symbol="#"><look><shape colour="#456"/></look></type>

  <type name="crab" symbol="C" blocked-by="wall">
    <has width="3" height="0.6"/>
    <look><shape colour="#e63"/></look>
    <start><spawn type="pearl" y="-0.6"/></start>
    <always><set vx="15 * (held(right) - held(left))"/></always>
  </type>

  <type name="pearl" blocked-by="solid crab">
    <has width="0.5" height="0.5" carried="true"/>
    <look><shape form="ball"/></look>
    <hit with="solid"><bounce/></hit>
    <!-- The farther from the crab's middle it lands, the flatter it flies. -->
    <hit with="crab" if="not carried"><launch x="3 * (x - other.x) / other.width" y="-1" speed="game.pace"/></hit>
    <when test="y > 18">
      <remove/>
      <add game.lives="-1"/>
      <spawn target="crab" if="game.lives > 0" type="pearl" y="-0.6"/>
    </when>
  </type>

  <behaviour name="carried">
    <always><set x="crab.x"/></always>
    <key name="space"><detach behaviour="carried"/><launch x="0.4" y="-1" speed="game.pace"/></key>
  </behaviour>

  <type name="coral" is="solid" symbol="a">
    <has strength="1" points="10"/>
    <look><shape colour="#f79"/></look>
    <hit with="pearl shot">
      <add strength="-1"/>
      <show look="cracked"/>
      <remove if="strength below 1"/>
    </hit>
    <removed>
      <add game.score="points"/>
      <burst colour="#f79"/>
      <spawn if="random(0, 1) below 0.12" type="shell urchin" pick="bag"/>
    </removed>
  </type>
  <type name="fan_coral" is="coral" symbol="b">
    <has points="20"/>
    <look><shape colour="#fb4"/></look>
  </type>
  <type name="brain_coral" is="coral" symbol="B">
    <has strength="2" points="50"/>
    <look><shape colour="#96f"/></look>
    <look name="cracked"><shape colour="#536"/></look>
  </type>

  <!-- Gifts sink, and the crab catches them. -->
  <type name="gift">
    <has width="0.7" height="0.7" vy="4"/>
    <hit with="crab"><remove/><add game.score="25"/></hit>
    <after seconds="6"><remove/></after>
  </type>
  <type name="shell" is="gift">
    <look><shape form="ball" colour="#4df"/></look>
    <hit with="crab"><attach target="other" behaviour="wide"/></hit>
  </type>
  <type name="urchin" is="gift">
    <look><shape form="ball" colour="#f33"/></look>
    <hit with="crab"><attach target="other" behaviour="armed"/></hit>
  </type>

  <behaviour name="wide">
    <start><set width="4.5" x="max(3.25, min(x, 13.75))"/></start>
    <after seconds="15"><set width="3"/><detach behaviour="wide"/></after>
  </behaviour>
  <behaviour name="armed">
    <key name="space" repeat="0.3"><spawn type="shot" y="-0.6"/></key>
    <after seconds="10"><detach behaviour="armed"/></after>
  </behaviour>
  <type name="shot" blocked-by="solid">
    <has width="0.15" height="0.5" vy="-22"/>
    <look><shape colour="#fd6"/></look>
    <hit with="solid"><remove/></hit>
  </type>

  <layout name="court">
    #################
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #...............#
    #.......C.......#
    #...............#
  </layout>
  <level title="The Shallows" layouts="court">
    .
    .
    .
    ...BBBBBBBBBBB
    ...bbbbbbbbbbb
    ...aaaaaaaaaaa
  </level>
  <level title="The Fan" layouts="court">
    .
    .
    .......BBB
    .....BBbbbBB
    ...BBbbaaabbBB
    ..Bbbaa...aabbB
    ..baa.......aab
  </level>
  <level title="The Wreck" layouts="court">
    .
    .
    ..BbBbB...BbBbB
    ..aaaaa...aaaaa
    ..bbbbbBBBbbbbb
    ..##.aaaaaaa.##
    .....BBBBBBB
  </level>
</game>

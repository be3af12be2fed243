<game version="1" title="Blocks" about="Fill whole rows. Left and right move, Up turns, Down hurries and Space drops.">
  <has score="0" lines="0" goal="10" cleared="0"/>
  <start><signal target="self" name="preview"/></start>
  <on signal="preview"><spawn layout="I O T S Z J L" pick="bag" x="14" y="3"/></on>

  <!-- Control passes to the piece in the preview, and another takes its place. -->
  <always if="count(falling) = 0">
    <do target="jewel"><teleport x="x - 10" y="y - 3"/><attach behaviour="falling"/></do>
    <signal target="self" name="preview"/>
  </always>

  <on signal="landed">
    <set cleared="0"/>
    <signal target="row" name="check"/>
    <!-- 100, 300, 600 or 1,000 for each level reached. -->
    <add score="50 * cleared * (cleared + 1) * level" lines="cleared" goal="-min(cleared, goal)"/>
    <win if="goal = 0" then="cycle"/>
  </on>

  <type name="wall" symbol="#"><look><shape colour="#556"/></look></type>

  <!-- Each stone of the left wall watches its own row. -->
  <type name="row" is="wall" symbol="|">
    <on signal="check" if="count(block, y = self.y) = 10">
      <add game.cleared="1"/>
      <do target="block" if="y = self.y"><remove/><burst/></do>
      <add target="block" if="y below self.y" y="1"/>
    </on>
  </type>

  <behaviour name="falling">
    <has aimed="0"/>
    <start><lose if="touching(block)"/></start>
    <key name="left" delay="0.17" repeat="0.05"><move x="-1"/></key>
    <key name="right" delay="0.17" repeat="0.05"><move x="1"/></key>
    <!-- If there is no room to turn, it tries a step to either side, and then two. -->
    <key name="up">
      <turn><else><turn x="1"><else><turn x="-1"><else>
        <turn x="2"><else><turn x="-2"/></else></turn>
      </else></turn></else></turn></else></turn>
    </key>
    <key name="down" repeat="0.04"><move y="1"><add game.score="1 / 4"/></move></key>
    <every seconds="1.6 / (1 + game.level * game.level / 2 + game.lines / 10)">
      <move y="1"><else><morph into="block"/></else></move>
    </every>
    <key name="space">
      <add game.score="-y / 2"/>
      <move y="22" partial="true"/>
      <add game.score="y / 2"/>
      <morph into="block"/>
    </key>
    <!-- A shadow shows where it would land. -->
    <always if="aimed != x + angle">
      <set aimed="x + angle"/>
      <remove target="shadow"/>
      <spawn type="shadow"><move y="22" partial="true"/></spawn>
    </always>
  </behaviour>

  <type name="shadow" blocked-by="wall block"><has group="1"/><look><shape colour="#223"/></look></type>

  <!-- A block has no look of its own, so it keeps that of the jewel that it was. -->
  <type name="block">
    <start if="falling">
      <detach behaviour="falling"/>
      <set group="0"/>
      <remove target="shadow"/>
      <signal target="game" name="landed"/>
    </start>
  </type>
  <type name="rubble" is="block" symbol="x"><look><shape colour="#887"/></look></type>

  <type name="jewel" blocked-by="wall block"/>
  <type name="aquamarine" is="jewel" symbol="i"><look><shape colour="#4de"/></look></type>
  <type name="topaz" is="jewel" symbol="o"><look><shape colour="#fd4"/></look></type>
  <type name="amethyst" is="jewel" symbol="t"><look><shape colour="#b5f"/></look></type>
  <type name="emerald" is="jewel" symbol="s"><look><shape colour="#3d6"/></look></type>
  <type name="ruby" is="jewel" symbol="z"><look><shape colour="#f34"/></look></type>
  <type name="sapphire" is="jewel" symbol="j"><look><shape colour="#46f"/></look></type>
  <type name="amber" is="jewel" symbol="l"><look><shape colour="#f92"/></look></type>

  <layout name="I">
    ....
    iiii
    ....
    ....
  </layout>
  <layout name="O">
    .oo.
    .oo.
  </layout>
  <layout name="T">
    .t.
    ttt
    ...
  </layout>
  <layout name="S">
    .ss
    ss.
    ...
  </layout>
  <layout name="Z">
    zz.
    .zz
    ...
  </layout>
  <layout name="J">
    j..
    jjj
    ...
  </layout>
  <layout name="L">
    ..l
    lll
    ...
  </layout>
  <layout name="well">
    |..........#.......
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    |..........#
    ############
  </layout>
  <level title="The Dry Well" layouts="well" goal="10"/>
  <level title="Rubble" layouts="well" goal="12">
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .xx..xx..xx
    .xxx.xxxx.x
  </level>
  <level title="The Deep Seam" layouts="well" goal="15">
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .
    .x........x
    .xx.x..x.xx
    .xxxx.xxxxx
    .x.xxxxxx.x
  </level>
</game>

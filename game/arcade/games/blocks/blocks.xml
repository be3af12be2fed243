<game version="1" title="Jewel Well" about="Fit the falling jewels together, and fill whole rows.">
  <stage stance="wall" board="open" margin="0.2" backdrop="backdrop.webp" moods="#bbc #c9b #9ca #db8 #99e"
         shade="#9088b8" accent="#e0b8ff" music="music.ogg" won="won.ogg" lost="lost.ogg" demo="demo.txt">
    <figure label="Rows to go" value="goal"/>
    <hint keys="left right" says="Move"/> <hint keys="up" says="Turn"/> <hint keys="down" says="Hurry"/> <hint keys="space" says="Drop"/>
    <weather colour="#9ef" rise="0.4" size="0.14"/>
    <prop at="0 0">
      <shape form="panel" picture="shaft.webp" size="10.4 21.4" offset="6 10.6 -0.6" gloss="0"/>
      <shape size="5 5.4 0.3" offset="14.9 3.3 -0.8" colour="#282048" gloss="0.2"/>
      <text says="Next" offset="14.9 1.5 -0.5" size="0.75" colour="#e0b8ff"/>
      <model file="lamp.zae" size="6" offset="14.9 8.6 -1" rate="0.4"/> <halo offset="14.9 11" size="6" colour="#c73" pulse="0.05"/>
      <light offset="14.5 11" size="9" colour="#fa5"/>
      <model file="crystals.zae" size="6" offset="15.5 20.4" colour="#b070ff"/> <halo offset="15.5 20" size="9" colour="#539"/>
      <model file="crystals.zae" size="4.5" offset="-2.4 21.1" colour="#40d8e8"/> <halo offset="-2.4 21" size="7" colour="#167"/>
    </prop>
  </stage>

  <has score="0" lines="0" goal="10" cleared="0"/>
  <start><signal target="self" name="preview"/></start>
  <on signal="preview"><spawn layout="I O T S Z J L" pick="bag" x="13" y="3"/></on>

  <!-- Control passes to the piece in the preview, and another takes its place. -->
  <always if="count(falling) = 0">
    <do target="jewel"><teleport x="x - 9" y="y - 3"/><attach behaviour="falling"/></do>
    <signal target="self" name="preview"/>
  </always>

  <on signal="landed">
    <set cleared="0"/><sound file="land.ogg" caption="A piece lands"/>
    <signal target="row" name="check"/>
    <!-- 100, 300, 600 or 1,000 for each level reached. -->
    <do if="cleared">
      <add score="50 * cleared * (cleared + 1) * level" lines="cleared" goal="-min(cleared, goal)"/>
      <sound file="shatter.ogg" pitch="(7 + cleared) / 8" caption="A row shatters"/><popup value="50 * cleared * (cleared + 1) * level"/>
    </do>
    <win if="goal = 0" then="cycle"/>
  </on>

  <type name="wall" symbol="#"><look><shape picture="stone.webp" colour="#ccd" gloss="0.2" vary="0.2"/></look></type>
  <!-- Each stone of the left wall watches its own row. -->
  <type name="row" is="wall" symbol="|">
    <on signal="check" if="count(block, y = self.y) = 10">
      <add game.cleared="1"/>
      <do target="block" if="y = self.y"><remove/><burst amount="10" speed="12" gravity="20" life="0.9" size="0.3" shake="0.15"/></do>
      <add target="block" if="y below self.y" y="1"/>
    </on>
  </type>

  <behaviour name="falling">
    <has aimed="0" fell="0"/>
    <start><set fell="time()"/><lose if="touching(block)"/></start>
    <key name="left" delay="0.17" repeat="0.05"><move x="-1"><sound file="slide.ogg"/></move></key>
    <key name="right" delay="0.17" repeat="0.05"><move x="1"><sound file="slide.ogg"/></move></key>
    <!-- If there is no room to turn, it tries a step to either side, and then two. -->
    <key name="up">
      <sound file="turn.ogg"/>
      <turn><else><turn x="1"><else><turn x="-1"><else>
        <turn x="2"><else><turn x="-2"/></else></turn>
      </else></turn></else></turn></else></turn>
    </key>
    <key name="down" repeat="0.04"><move y="1"><add game.score="1 / 4"/></move></key>
    <!-- However fast it falls, there is a moment to slide it once it has landed. -->
    <every seconds="1 / (0.6 + game.level * (game.level + 3) / 9 + game.lines / 30)">
      <move y="1"><set fell="time()"/><else><morph into="block" if="time() - fell > 0.35"/></else></move>
    </every>
    <key name="space">
      <add game.score="-y / 2"/><move y="22" partial="true"/><add game.score="y / 2"/>
      <burst amount="4" size="0.15" shake="0.08"/><morph into="block"/>
    </key>
    <!-- A shadow shows where it would land. -->
    <always if="aimed != x + angle">
      <set aimed="x + angle"/>
      <remove target="shadow"/>
      <spawn type="shadow"><move y="22" partial="true"/></spawn>
    </always>
  </behaviour>
  <type name="shadow" blocked-by="wall block">
    <has group="1"/><look><shape form="ring" size="0.7" colour="#98c" glow="0.3" offset="0 0 -0.3" pops="false"/></look>
  </type>

  <!-- A block has no look of its own, so it keeps that of the jewel that it was. -->
  <type name="block">
    <start if="falling">
      <detach behaviour="falling"/><set group="0"/><remove target="shadow"/>
      <signal target="game" name="landed"/>
    </start>
  </type>
  <!-- A level draws four rows of rubble, which sink to the bottom. -->
  <type name="rubble" is="block" symbol="x"><look><model file="jewel.zae" colour="#998"/></look><start><add y="17"/></start></type>

  <type name="jewel" blocked-by="wall block"/>
  <type name="aquamarine" is="jewel" symbol="i"><look><model file="jewel.zae" glow="0.3" colour="#30d8f0"/></look></type>
  <type name="topaz" is="jewel" symbol="o"><look><model file="jewel.zae" glow="0.3" colour="#ffd030"/></look></type>
  <type name="amethyst" is="jewel" symbol="t"><look><model file="jewel.zae" glow="0.3" colour="#b050ff"/></look></type>
  <type name="emerald" is="jewel" symbol="s"><look><model file="jewel.zae" glow="0.3" colour="#28d060"/></look></type>
  <type name="ruby" is="jewel" symbol="z"><look><model file="jewel.zae" glow="0.3" colour="#f02848"/></look></type>
  <type name="sapphire" is="jewel" symbol="j"><look><model file="jewel.zae" glow="0.3" colour="#3868ff"/></look></type>
  <type name="amber" is="jewel" symbol="l"><look><model file="jewel.zae" glow="0.3" colour="#ff8020"/></look></type>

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
    |..........#......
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
  <level title="The Dry Well" layouts="well" goal="6"/>
  <level title="Rubble" layouts="well" goal="10">
    .
    .
    .xx..xx..xx
    .xxx.xxxx.x
  </level>
  <level title="The Deep Seam" layouts="well" goal="12">
    .x........x
    .xx......xx
    .xxxx.xxxxx
    .xxxxxxx.xx
  </level>
  <level title="Stalagmites" layouts="well" goal="15">
    ..x.....x
    ..x..x..x
    .xx..x..xx
    .xxx.xx.xxx
  </level>
  <level title="The Mother Lode" layouts="well" goal="20">
    .x.x.x.x.x
    .xxxxxxxx.x
    .x.xxxxxxxx
    .xxxxx.xxxx
  </level>
</game>

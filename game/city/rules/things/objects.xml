<?xml version="1.0" encoding="UTF-8"?>
<!--
  The objects of The Walled City, in the language of The Well. docs/objects.md lists the properties and signals
  that the city knows. Lengths are metres. A look is named for one of the city's models.
  Whatever an object spawns starts from its middle: x is across it, y the way that it faces, and z up.
-->
<game version="1" title="The objects of The Walled City">
  <!-- The game stands for whatever else strikes a thing: the ground, a wall, a fist or a blast. -->
  <has hardness="1"/>

  <!-- What all have in common -->

  <type name="thing">
    <has mass="1" hands="1" shouldered="false" lies="false" worth="0.2" powder="0" burning="false"/>
    <has speed="0" hardness="0.5" toughness="1000" bounce="0.25" cuts="false" lasts="300"/>
    <has fixed="false" solid="true" bars="false" hole="false" swung="0"/>
    <on signal="hit" if="speed * other.hardness above toughness"><signal name="break"/></on>
    <on signal="taken"><detach behaviour="abandoned"/></on>
    <on signal="lost"><attach behaviour="abandoned"/></on>
  </type>

  <behaviour name="abandoned">
    <after seconds="lasts * random(1, 1.2)"><remove/></after>
  </behaviour>

  <type name="debris" is="thing">
    <has abandoned="true" lasts="60" worth="0" solid="false"/>
    <on signal="released"><attach behaviour="abandoned"/></on>
  </type>

  <!-- Pottery and stone -->

  <type name="jar" is="thing">
    <has width="0.3" height="0.42" depth="0.3" mass="3" hands="2" shouldered="true" worth="0.8"/>
    <has hardness="0.8" toughness="5.5"/>
    <look name="jar"/>
    <on signal="break">
      <burst colour="#c0703c" amount="26" size="0.03" speed="4" life="0.7"/>
      <spawn type="potsherd" count="5" x="random(-0.1, 0.1)" y="random(-0.1, 0.1)" z="random(0, 0.15)">
        <set vx="random(-2, 2)" vy="random(-2, 2)" vz="random(0.5, 2.5)"/>
      </spawn>
      <remove/>
    </on>
  </type>

  <type name="potsherd" is="debris">
    <has width="0.14" height="0.03" depth="0.11" mass="0.2" hardness="0.4"/>
    <look name="potsherd"/>
  </type>

  <type name="stone" is="thing">
    <has width="0.16" height="0.11" depth="0.13" mass="1" hardness="1" bounce="0.35" worth="0"/>
    <look name="stone"/>
  </type>

  <!-- Glass -->

  <type name="pane" is="thing">
    <has width="0.9" height="1.2" depth="0.02" fixed="true" toughness="3" cuts="true"/>
    <look name="pane"/>
    <on signal="break">
      <spawn type="shard" count="6" x="random(-0.4, 0.4)" y="0.12" z="random(-0.5, 0.4)">
        <set vx="random(-0.9, 0.9)" vy="random(0.5, 1.9)" vz="random(0, 1)"/>
      </spawn>
      <burst colour="#d8fff4" amount="80" size="0.022" speed="3.5" life="0.9"/>
      <morph into="broken_pane"/>
    </on>
  </type>

  <type name="broken_pane" is="thing">
    <has width="0.9" height="1.2" depth="0.02" fixed="true" hole="true"/>
    <look name="pane_broken"/>
  </type>

  <type name="shard" is="debris">
    <has width="0.08" height="0.012" depth="0.2" mass="0.1" hardness="0.15" bounce="0.15"/>
    <has cuts="true" worth="-1" lasts="120"/>
    <look name="shard"/>
  </type>

  <!-- Wood and wicker -->

  <type name="stick" is="thing">
    <has width="0.04" height="1.5" depth="0.04" mass="0.8" lies="true" hardness="0.8" solid="false"/>
    <look name="staff"/>
  </type>

  <type name="basket" is="thing">
    <has width="0.44" height="0.26" depth="0.44" mass="1.5" hands="2" shouldered="true" worth="0.6"/>
    <has hardness="0.15"/>
    <look name="basket"/>
  </type>

  <type name="bucket" is="thing">
    <has width="0.3" height="0.3" depth="0.3" mass="2" hardness="0.7" bounce="0.35" worth="0.5"/>
    <look name="bucket"/>
  </type>

  <type name="crate" is="thing">
    <has width="0.6" height="0.45" depth="0.45" mass="40" hands="2" toughness="10" bounce="0.1" worth="1"/>
    <look name="crate"/>
    <on signal="break">
      <burst colour="#c8a070" amount="40" size="0.04" speed="4" life="0.7"/>
      <spawn type="fruit" count="6" x="random(-0.2, 0.2)" y="random(-0.15, 0.15)">
        <set vx="random(-1.5, 1.5)" vy="random(-1.5, 1.5)" vz="random(0.5, 2)"/>
        <attach behaviour="abandoned"/>
      </spawn>
      <remove/>
    </on>
  </type>

  <type name="door" is="thing">
    <has width="1" height="2.2" depth="0.07" fixed="true" bars="true"/>
    <look name="door"/>
    <on signal="opened"><morph into="open_door"/></on>
  </type>

  <type name="open_door" is="thing">
    <has width="1" height="2.2" depth="0.07" fixed="true" solid="false" swung="86"/>
    <look name="door"/>
    <on signal="opened"><morph into="door"/></on>
  </type>

  <!-- Food -->

  <type name="fruit" is="thing">
    <has width="0.1" height="0.1" depth="0.1" mass="0.3" hardness="0.15" toughness="7" bounce="0.4" worth="1"/>
    <look name="pomegranate"/>
    <on signal="break">
      <burst colour="#b01830" amount="36" size="0.025" speed="3.5" life="0.5"/>
      <remove/>
    </on>
  </type>

  <type name="bread" is="thing">
    <has width="0.26" height="0.08" depth="0.26" mass="0.5" hardness="0.05" bounce="0.15" worth="1"/>
    <look name="loaf"/>
  </type>

  <!-- The quarry's powder -->

  <type name="keg" is="thing">
    <has width="0.2" height="0.26" depth="0.2" mass="6" hands="2" shouldered="true" powder="5" worth="-0.5"/>
  </type>

  <type name="charge" is="keg">
    <look name="charge"/>
    <on signal="lit">
      <detach behaviour="abandoned"/>
      <morph into="lit_charge"/>
    </on>
  </type>

  <type name="lit_charge" is="keg">
    <has burning="true" fixed="true"/>
    <look name="charge"/>
    <on signal="exploded">
      <burst colour="#802018" amount="30" size="0.06" speed="18" life="1.2"/>
      <remove/>
    </on>
  </type>

  <type name="keg_crate" is="thing">
    <has width="0.7" height="0.4" depth="0.5" fixed="true"/>
    <look name="charge_crate"/>
    <on signal="opened">
      <spawn type="charge" z="0.35">
        <set vx="random(-0.6, 0.6)" vy="1.1" vz="1.5"/>
        <attach behaviour="abandoned"/>
      </spawn>
    </on>
  </type>
</game>

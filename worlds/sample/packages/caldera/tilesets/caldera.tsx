<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="caldera" tilewidth="48" tileheight="48" tilecount="180" columns="20">
 <image source="caldera.png" width="960" height="432"/>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="280"/>
   <frame tileid="20" duration="280"/>
   <frame tileid="21" duration="280"/>
   <frame tileid="22" duration="280"/>
  </animation>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="280"/>
   <frame tileid="24" duration="280"/>
   <frame tileid="25" duration="280"/>
   <frame tileid="26" duration="280"/>
  </animation>
 </tile>
 <tile id="47">
  <animation>
   <frame tileid="47" duration="280"/>
   <frame tileid="48" duration="280"/>
   <frame tileid="49" duration="280"/>
   <frame tileid="50" duration="280"/>
  </animation>
 </tile>
 <tile id="51">
  <animation>
   <frame tileid="51" duration="280"/>
   <frame tileid="52" duration="280"/>
   <frame tileid="53" duration="280"/>
   <frame tileid="54" duration="280"/>
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="280"/>
   <frame tileid="56" duration="280"/>
   <frame tileid="57" duration="280"/>
   <frame tileid="58" duration="280"/>
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="280"/>
   <frame tileid="60" duration="280"/>
   <frame tileid="61" duration="280"/>
   <frame tileid="62" duration="280"/>
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="280"/>
   <frame tileid="64" duration="280"/>
   <frame tileid="65" duration="280"/>
   <frame tileid="66" duration="280"/>
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="280"/>
   <frame tileid="68" duration="280"/>
   <frame tileid="69" duration="280"/>
   <frame tileid="70" duration="280"/>
  </animation>
 </tile>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="280"/>
   <frame tileid="72" duration="280"/>
   <frame tileid="73" duration="280"/>
   <frame tileid="74" duration="280"/>
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="280"/>
   <frame tileid="76" duration="280"/>
   <frame tileid="77" duration="280"/>
   <frame tileid="78" duration="280"/>
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="280"/>
   <frame tileid="80" duration="280"/>
   <frame tileid="81" duration="280"/>
   <frame tileid="82" duration="280"/>
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="280"/>
   <frame tileid="84" duration="280"/>
   <frame tileid="85" duration="280"/>
   <frame tileid="86" duration="280"/>
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="280"/>
   <frame tileid="88" duration="280"/>
   <frame tileid="89" duration="280"/>
   <frame tileid="90" duration="280"/>
  </animation>
 </tile>
 <tile id="91">
  <animation>
   <frame tileid="91" duration="280"/>
   <frame tileid="92" duration="280"/>
   <frame tileid="93" duration="280"/>
   <frame tileid="94" duration="280"/>
  </animation>
 </tile>
 <tile id="95">
  <animation>
   <frame tileid="95" duration="280"/>
   <frame tileid="96" duration="280"/>
   <frame tileid="97" duration="280"/>
   <frame tileid="98" duration="280"/>
  </animation>
 </tile>
 <tile id="99">
  <animation>
   <frame tileid="99" duration="280"/>
   <frame tileid="100" duration="280"/>
   <frame tileid="101" duration="280"/>
   <frame tileid="102" duration="280"/>
  </animation>
 </tile>
 <tile id="103">
  <animation>
   <frame tileid="103" duration="280"/>
   <frame tileid="104" duration="280"/>
   <frame tileid="105" duration="280"/>
   <frame tileid="106" duration="280"/>
  </animation>
 </tile>
 <tile id="107">
  <animation>
   <frame tileid="107" duration="280"/>
   <frame tileid="108" duration="280"/>
   <frame tileid="109" duration="280"/>
   <frame tileid="110" duration="280"/>
  </animation>
 </tile>
 <tile id="111">
  <animation>
   <frame tileid="111" duration="280"/>
   <frame tileid="112" duration="280"/>
   <frame tileid="113" duration="280"/>
   <frame tileid="114" duration="280"/>
  </animation>
 </tile>
 <tile id="115">
  <animation>
   <frame tileid="115" duration="280"/>
   <frame tileid="116" duration="280"/>
   <frame tileid="117" duration="280"/>
   <frame tileid="118" duration="280"/>
  </animation>
 </tile>
 <tile id="119">
  <animation>
   <frame tileid="119" duration="280"/>
   <frame tileid="120" duration="280"/>
   <frame tileid="121" duration="280"/>
   <frame tileid="122" duration="280"/>
  </animation>
 </tile>
 <tile id="123">
  <animation>
   <frame tileid="123" duration="280"/>
   <frame tileid="124" duration="280"/>
   <frame tileid="125" duration="280"/>
   <frame tileid="126" duration="280"/>
  </animation>
 </tile>
</tileset>

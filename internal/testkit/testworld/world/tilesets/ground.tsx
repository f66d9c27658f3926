<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="48" tileheight="48" tilecount="360" columns="20">
 <image source="ground.png" width="960" height="864"/>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="280"/>
   <frame tileid="26" duration="280"/>
   <frame tileid="27" duration="280"/>
   <frame tileid="28" duration="280"/>
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="280"/>
   <frame tileid="30" duration="280"/>
   <frame tileid="31" duration="280"/>
   <frame tileid="32" duration="280"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="280"/>
   <frame tileid="154" duration="280"/>
   <frame tileid="155" duration="280"/>
   <frame tileid="156" duration="280"/>
  </animation>
 </tile>
 <tile id="157">
  <animation>
   <frame tileid="157" duration="280"/>
   <frame tileid="158" duration="280"/>
   <frame tileid="159" duration="280"/>
   <frame tileid="160" duration="280"/>
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="280"/>
   <frame tileid="162" duration="280"/>
   <frame tileid="163" duration="280"/>
   <frame tileid="164" duration="280"/>
  </animation>
 </tile>
 <tile id="165">
  <animation>
   <frame tileid="165" duration="280"/>
   <frame tileid="166" duration="280"/>
   <frame tileid="167" duration="280"/>
   <frame tileid="168" duration="280"/>
  </animation>
 </tile>
 <tile id="169">
  <animation>
   <frame tileid="169" duration="280"/>
   <frame tileid="170" duration="280"/>
   <frame tileid="171" duration="280"/>
   <frame tileid="172" duration="280"/>
  </animation>
 </tile>
 <tile id="173">
  <animation>
   <frame tileid="173" duration="280"/>
   <frame tileid="174" duration="280"/>
   <frame tileid="175" duration="280"/>
   <frame tileid="176" duration="280"/>
  </animation>
 </tile>
 <tile id="177">
  <animation>
   <frame tileid="177" duration="280"/>
   <frame tileid="178" duration="280"/>
   <frame tileid="179" duration="280"/>
   <frame tileid="180" duration="280"/>
  </animation>
 </tile>
 <tile id="181">
  <animation>
   <frame tileid="181" duration="280"/>
   <frame tileid="182" duration="280"/>
   <frame tileid="183" duration="280"/>
   <frame tileid="184" duration="280"/>
  </animation>
 </tile>
 <tile id="185">
  <animation>
   <frame tileid="185" duration="280"/>
   <frame tileid="186" duration="280"/>
   <frame tileid="187" duration="280"/>
   <frame tileid="188" duration="280"/>
  </animation>
 </tile>
 <tile id="189">
  <animation>
   <frame tileid="189" duration="280"/>
   <frame tileid="190" duration="280"/>
   <frame tileid="191" duration="280"/>
   <frame tileid="192" duration="280"/>
  </animation>
 </tile>
 <tile id="193">
  <animation>
   <frame tileid="193" duration="280"/>
   <frame tileid="194" duration="280"/>
   <frame tileid="195" duration="280"/>
   <frame tileid="196" duration="280"/>
  </animation>
 </tile>
 <tile id="197">
  <animation>
   <frame tileid="197" duration="280"/>
   <frame tileid="198" duration="280"/>
   <frame tileid="199" duration="280"/>
   <frame tileid="200" duration="280"/>
  </animation>
 </tile>
 <tile id="201">
  <animation>
   <frame tileid="201" duration="280"/>
   <frame tileid="202" duration="280"/>
   <frame tileid="203" duration="280"/>
   <frame tileid="204" duration="280"/>
  </animation>
 </tile>
 <tile id="205">
  <animation>
   <frame tileid="205" duration="280"/>
   <frame tileid="206" duration="280"/>
   <frame tileid="207" duration="280"/>
   <frame tileid="208" duration="280"/>
  </animation>
 </tile>
 <tile id="209">
  <animation>
   <frame tileid="209" duration="280"/>
   <frame tileid="210" duration="280"/>
   <frame tileid="211" duration="280"/>
   <frame tileid="212" duration="280"/>
  </animation>
 </tile>
 <tile id="213">
  <animation>
   <frame tileid="213" duration="280"/>
   <frame tileid="214" duration="280"/>
   <frame tileid="215" duration="280"/>
   <frame tileid="216" duration="280"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="280"/>
   <frame tileid="218" duration="280"/>
   <frame tileid="219" duration="280"/>
   <frame tileid="220" duration="280"/>
  </animation>
 </tile>
 <tile id="221">
  <animation>
   <frame tileid="221" duration="280"/>
   <frame tileid="222" duration="280"/>
   <frame tileid="223" duration="280"/>
   <frame tileid="224" duration="280"/>
  </animation>
 </tile>
 <tile id="225">
  <animation>
   <frame tileid="225" duration="280"/>
   <frame tileid="226" duration="280"/>
   <frame tileid="227" duration="280"/>
   <frame tileid="228" duration="280"/>
  </animation>
 </tile>
 <tile id="229">
  <animation>
   <frame tileid="229" duration="280"/>
   <frame tileid="230" duration="280"/>
   <frame tileid="231" duration="280"/>
   <frame tileid="232" duration="280"/>
  </animation>
 </tile>
 <tile id="233">
  <animation>
   <frame tileid="233" duration="280"/>
   <frame tileid="234" duration="280"/>
   <frame tileid="235" duration="280"/>
   <frame tileid="236" duration="280"/>
  </animation>
 </tile>
 <tile id="237">
  <animation>
   <frame tileid="237" duration="280"/>
   <frame tileid="238" duration="280"/>
   <frame tileid="239" duration="280"/>
   <frame tileid="240" duration="280"/>
  </animation>
 </tile>
 <tile id="241">
  <animation>
   <frame tileid="241" duration="280"/>
   <frame tileid="242" duration="280"/>
   <frame tileid="243" duration="280"/>
   <frame tileid="244" duration="280"/>
  </animation>
 </tile>
 <tile id="245">
  <animation>
   <frame tileid="245" duration="280"/>
   <frame tileid="246" duration="280"/>
   <frame tileid="247" duration="280"/>
   <frame tileid="248" duration="280"/>
  </animation>
 </tile>
 <tile id="249">
  <animation>
   <frame tileid="249" duration="280"/>
   <frame tileid="250" duration="280"/>
   <frame tileid="251" duration="280"/>
   <frame tileid="252" duration="280"/>
  </animation>
 </tile>
 <tile id="253">
  <animation>
   <frame tileid="253" duration="280"/>
   <frame tileid="254" duration="280"/>
   <frame tileid="255" duration="280"/>
   <frame tileid="256" duration="280"/>
  </animation>
 </tile>
 <tile id="257">
  <animation>
   <frame tileid="257" duration="280"/>
   <frame tileid="258" duration="280"/>
   <frame tileid="259" duration="280"/>
   <frame tileid="260" duration="280"/>
  </animation>
 </tile>
 <tile id="261">
  <animation>
   <frame tileid="261" duration="280"/>
   <frame tileid="262" duration="280"/>
   <frame tileid="263" duration="280"/>
   <frame tileid="264" duration="280"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="280"/>
   <frame tileid="266" duration="280"/>
   <frame tileid="267" duration="280"/>
   <frame tileid="268" duration="280"/>
  </animation>
 </tile>
 <tile id="269">
  <animation>
   <frame tileid="269" duration="280"/>
   <frame tileid="270" duration="280"/>
   <frame tileid="271" duration="280"/>
   <frame tileid="272" duration="280"/>
  </animation>
 </tile>
 <tile id="273">
  <animation>
   <frame tileid="273" duration="280"/>
   <frame tileid="274" duration="280"/>
   <frame tileid="275" duration="280"/>
   <frame tileid="276" duration="280"/>
  </animation>
 </tile>
 <tile id="277">
  <animation>
   <frame tileid="277" duration="280"/>
   <frame tileid="278" duration="280"/>
   <frame tileid="279" duration="280"/>
   <frame tileid="280" duration="280"/>
  </animation>
 </tile>
 <tile id="281">
  <animation>
   <frame tileid="281" duration="280"/>
   <frame tileid="282" duration="280"/>
   <frame tileid="283" duration="280"/>
   <frame tileid="284" duration="280"/>
  </animation>
 </tile>
 <tile id="285">
  <animation>
   <frame tileid="285" duration="280"/>
   <frame tileid="286" duration="280"/>
   <frame tileid="287" duration="280"/>
   <frame tileid="288" duration="280"/>
  </animation>
 </tile>
 <tile id="289">
  <animation>
   <frame tileid="289" duration="280"/>
   <frame tileid="290" duration="280"/>
   <frame tileid="291" duration="280"/>
   <frame tileid="292" duration="280"/>
  </animation>
 </tile>
 <tile id="293">
  <animation>
   <frame tileid="293" duration="280"/>
   <frame tileid="294" duration="280"/>
   <frame tileid="295" duration="280"/>
   <frame tileid="296" duration="280"/>
  </animation>
 </tile>
 <tile id="297">
  <animation>
   <frame tileid="297" duration="280"/>
   <frame tileid="298" duration="280"/>
   <frame tileid="299" duration="280"/>
   <frame tileid="300" duration="280"/>
  </animation>
 </tile>
 <tile id="301">
  <animation>
   <frame tileid="301" duration="280"/>
   <frame tileid="302" duration="280"/>
   <frame tileid="303" duration="280"/>
   <frame tileid="304" duration="280"/>
  </animation>
 </tile>
 <tile id="305">
  <animation>
   <frame tileid="305" duration="280"/>
   <frame tileid="306" duration="280"/>
   <frame tileid="307" duration="280"/>
   <frame tileid="308" duration="280"/>
  </animation>
 </tile>
 <tile id="309">
  <animation>
   <frame tileid="309" duration="280"/>
   <frame tileid="310" duration="280"/>
   <frame tileid="311" duration="280"/>
   <frame tileid="312" duration="280"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Meadow" type="corner" tile="47">
   <wangcolor name="Meadow" color="#ff0000" tile="47" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Road" type="corner" tile="67">
   <wangcolor name="Road" color="#ff0000" tile="67" probability="1"/>
   <wangtile tileid="53" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="56" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="59" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="64" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="65" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Field" type="corner" tile="87">
   <wangcolor name="Field" color="#ff0000" tile="87" probability="1"/>
   <wangtile tileid="73" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="75" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="77" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="78" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="79" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="80" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="81" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="82" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="84" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="85" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="92" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Paving" type="corner" tile="107">
   <wangcolor name="Paving" color="#ff0000" tile="107" probability="1"/>
   <wangtile tileid="93" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="94" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="95" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="97" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="99" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="100" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="102" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="103" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="104" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="105" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="106" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="107" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="108" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Inlay" type="corner" tile="127">
   <wangcolor name="Inlay" color="#ff0000" tile="127" probability="1"/>
   <wangtile tileid="113" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="114" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="115" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="116" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="117" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="118" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="119" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="120" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="121" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="122" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="123" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="124" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="125" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="126" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="128" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="129" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="130" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="131" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="132" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Flagstones" type="corner" tile="147">
   <wangcolor name="Flagstones" color="#ff0000" tile="147" probability="1"/>
   <wangtile tileid="133" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="134" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="135" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="136" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="137" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="138" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="139" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="140" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="141" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="142" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="144" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="145" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="146" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="147" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="148" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="149" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="150" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="151" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="152" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Water" type="corner" tile="209">
   <wangcolor name="Water" color="#ff0000" tile="209" probability="1"/>
   <wangtile tileid="153" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="157" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="161" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="165" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="169" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="173" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="177" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="181" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="185" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="189" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="193" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="197" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="201" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="205" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="209" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="213" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="217" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="221" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="225" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="229" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Lava" type="corner" tile="289">
   <wangcolor name="Lava" color="#ff0000" tile="289" probability="1"/>
   <wangtile tileid="233" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="237" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="241" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="245" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="249" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="253" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="257" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="261" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="265" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="269" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="273" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="277" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="281" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="285" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="289" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="293" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="297" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="301" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="305" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="309" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cliff" type="corner" tile="327">
   <wangcolor name="Cliff" color="#ff0000" tile="327" probability="1"/>
   <wangtile tileid="313" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="314" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="315" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="316" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="317" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="318" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="319" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="320" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="321" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="322" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="323" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="324" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="325" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="326" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="327" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="328" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="329" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="330" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="331" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="332" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Rock" type="corner" tile="347">
   <wangcolor name="Rock" color="#ff0000" tile="347" probability="1"/>
   <wangtile tileid="333" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="334" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="335" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="336" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="337" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="338" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="339" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="340" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="341" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="342" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="343" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="344" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="345" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="346" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="347" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="348" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="349" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="350" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="351" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="352" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>

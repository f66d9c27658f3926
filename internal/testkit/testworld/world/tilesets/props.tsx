<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="48" tileheight="96" tilecount="64" columns="16">
 <image source="props.png" width="768" height="384"/>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="150"/>
   <frame tileid="26" duration="150"/>
   <frame tileid="27" duration="150"/>
   <frame tileid="28" duration="150"/>
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="150"/>
   <frame tileid="30" duration="150"/>
   <frame tileid="31" duration="150"/>
   <frame tileid="32" duration="150"/>
  </animation>
 </tile>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="150"/>
   <frame tileid="34" duration="150"/>
   <frame tileid="35" duration="150"/>
   <frame tileid="36" duration="150"/>
   <frame tileid="37" duration="150"/>
   <frame tileid="38" duration="150"/>
   <frame tileid="39" duration="150"/>
   <frame tileid="40" duration="150"/>
  </animation>
 </tile>
</tileset>

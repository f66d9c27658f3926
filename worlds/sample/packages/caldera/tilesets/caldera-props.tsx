<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="caldera-props" tilewidth="144" tileheight="192" tilecount="16" columns="8">
 <tileoffset x="-48" y="0"/>
 <image source="caldera-props.png" width="1152" height="384"/>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="150"/>
   <frame tileid="4" duration="150"/>
   <frame tileid="5" duration="150"/>
   <frame tileid="6" duration="150"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="150"/>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
   <frame tileid="10" duration="150"/>
   <frame tileid="11" duration="150"/>
   <frame tileid="12" duration="150"/>
   <frame tileid="13" duration="150"/>
   <frame tileid="14" duration="150"/>
  </animation>
 </tile>
</tileset>

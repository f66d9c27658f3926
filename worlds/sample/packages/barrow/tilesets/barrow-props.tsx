<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="barrow-props" tilewidth="144" tileheight="192" tilecount="16" columns="8">
 <tileoffset x="-48" y="0"/>
 <image source="barrow-props.png" width="1152" height="384"/>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
   <frame tileid="10" duration="150"/>
   <frame tileid="11" duration="150"/>
  </animation>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="portal" tilewidth="192" tileheight="192" tilecount="6" columns="6">
 <image source="portal.png" width="1152" height="192"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="130"/>
   <frame tileid="1" duration="130"/>
   <frame tileid="2" duration="130"/>
   <frame tileid="3" duration="130"/>
   <frame tileid="4" duration="130"/>
   <frame tileid="5" duration="130"/>
  </animation>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep-props" tilewidth="48" tileheight="96" tilecount="8" columns="8">
 <image source="keep-props.png" width="384" height="96"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="1" duration="150"/>
   <frame tileid="2" duration="150"/>
   <frame tileid="3" duration="150"/>
  </animation>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="landmarks" tilewidth="192" tileheight="192" tilecount="14" columns="7">
 <image source="landmarks.png" width="1344" height="384"/>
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
 <tile id="6">
  <animation>
   <frame tileid="6" duration="130"/>
   <frame tileid="7" duration="130"/>
   <frame tileid="8" duration="130"/>
   <frame tileid="9" duration="130"/>
   <frame tileid="10" duration="130"/>
   <frame tileid="11" duration="130"/>
  </animation>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="barrow" tilewidth="48" tileheight="48" tilecount="100" columns="20">
 <image source="barrow.png" width="960" height="240"/>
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
</tileset>

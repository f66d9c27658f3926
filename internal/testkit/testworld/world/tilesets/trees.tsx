<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trees" tilewidth="144" tileheight="192" tilecount="14" columns="7">
 <tileoffset x="-48" y="0"/>
 <image source="trees.png" width="1008" height="384"/>
</tileset>

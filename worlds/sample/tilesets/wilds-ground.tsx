<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="wilds-ground" tilewidth="48" tileheight="48" tilecount="80" columns="20">
 <image source="wilds-ground.png" width="960" height="192"/>
</tileset>

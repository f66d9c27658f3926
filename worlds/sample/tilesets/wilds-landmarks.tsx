<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="wilds-landmarks" tilewidth="192" tileheight="192" tilecount="2" columns="2">
 <image source="wilds-landmarks.png" width="384" height="192"/>
</tileset>

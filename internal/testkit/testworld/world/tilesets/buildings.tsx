<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="buildings" tilewidth="432" tileheight="336" tilecount="6" columns="3">
 <image source="buildings.png" width="1296" height="672"/>
</tileset>

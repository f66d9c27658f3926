<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="48" tileheight="48" tilecount="70" columns="7">
 <image source="keep.png" width="336" height="480"/>
</tileset>

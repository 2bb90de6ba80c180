<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="56" tileheight="64" tilecount="5" columns="5">
 <image source="ground.png" width="280" height="64"/>
 <tile id="0" type="open"/>
 <tile id="1" type="woods"/>
 <tile id="2" type="rock"/>
 <tile id="3" type="ruins"/>
 <tile id="4" type="chasm"/>
</tileset>

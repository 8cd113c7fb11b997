<?xml version="1.0" encoding="UTF-8"?>
<!-- The model types that a desktop may not know yet. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply"><comment>PLY model</comment><glob pattern="*.ply"/></mime-type>
  <mime-type type="model/x-fbx"><comment>FBX model</comment><glob pattern="*.fbx"/></mime-type>
  <mime-type type="model/x-ifc"><comment>IFC building model</comment><glob pattern="*.ifc"/><glob pattern="*.ifczip"/></mime-type>
  <mime-type type="model/vnd.collada+xml"><comment>COLLADA model</comment><glob pattern="*.dae"/></mime-type>
</mime-info>

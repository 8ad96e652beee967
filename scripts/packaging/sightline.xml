<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sightline-map">
    <comment>Sightline map</comment>
    <sub-class-of type="application/json"/>
    <icon name="sightline"/>
    <glob pattern="*.sightline.json"/>
  </mime-type>
  <!-- Other programs write .jsonl too, so these are known by their first line. -->
  <mime-type type="application/x-sightline-replay">
    <comment>Sightline recording or lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sightline"/>
    <magic priority="60">
      <match type="string" offset="0:64" value="&quot;sightline-replay&quot;"/>
    </magic>
  </mime-type>
</mime-info>

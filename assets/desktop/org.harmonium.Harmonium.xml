<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-harmonium">
    <comment>Harmonium project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.harmonium.Harmonium"/>
    <glob pattern="*.harmonium"/>
  </mime-type>
</mime-info>

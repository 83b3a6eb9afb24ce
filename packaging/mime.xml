<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-trabec-project">
    <comment>Trabec project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="trabec"/>
    <glob pattern="*.trabec"/>
  </mime-type>
</mime-info>

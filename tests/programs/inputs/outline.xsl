<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns="http://www.w3.org/1999/XSL/Format">
  <xsl:template match="/">
    <xsl:variable name="elements" select="//*"/>
    <root>
      <layout-master-set><simple-page-master master-name="page"><region-body/></simple-page-master></layout-master-set>
      <page-sequence master-reference="page">
        <flow flow-name="xsl-region-body">
          <xsl:for-each select="for $round in 1 to 50 return $elements">
            <xsl:sort select="local-name()"/>
            <block><xsl:value-of select="ancestor-or-self::*/local-name()" separator=" / "/></block>
          </xsl:for-each>
        </flow>
      </page-sequence>
    </root>
  </xsl:template>
</xsl:stylesheet>

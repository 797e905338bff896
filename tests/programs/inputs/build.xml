<project name="ledger" default="test">
  <target name="test">
    <mkdir dir="out/classes"/>
    <javac srcdir="src/main/java:src/test/java" destdir="out/classes" includeantruntime="true"/>
    <jar destfile="out/ledger.jar" basedir="out/classes"/>
    <junit fork="true" printsummary="true" haltonfailure="true">
      <classpath path="out/ledger.jar:${java.class.path}"/>
      <test name="ledger.LedgerTest"/>
    </junit>
  </target>
</project>

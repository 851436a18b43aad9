<configuration>
  <!-- No appender: a test that looks at the log attaches its own. -->
  <root level="WARN"/>
</configuration>

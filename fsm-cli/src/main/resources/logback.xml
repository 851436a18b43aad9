<configuration>
  <!-- Standard output is for results. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <!-- The command shows a failed step itself. -->
  <logger name="dev.detent.Instance" level="${detent.log:-OFF}"/>
  <!-- Only the demo runs a store's workers here, and its failures are staged. -->
  <logger name="dev.detent.jdbc" level="${detent.log:-OFF}"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

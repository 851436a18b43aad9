<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date %level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <root level="${log.level:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

<configuration>
  <!-- Many tests make things fail on purpose. -->
  <root level="OFF"/>
</configuration>

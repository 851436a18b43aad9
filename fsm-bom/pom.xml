<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- The root inherits from this, and not the other way round, so that importing it pins no other project's version. -->
  <groupId>dev.detent</groupId>
  <artifactId>fsm-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>The versions of Detent's libraries, for a project to import.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-dsl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-async</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-guice</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-draw</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-solver</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-console</artifactId>
        <version>${project.version}</version>
      </dependency>
      <!-- An import gives no version to a plugin under `build`, so a project names this one's there. -->
      <dependency>
        <groupId>dev.detent</groupId>
        <artifactId>fsm-maven-plugin</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <!-- The plugins that run on this file too. An import does not take them. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

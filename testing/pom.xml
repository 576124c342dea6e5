<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.surety</groupId>
    <artifactId>surety-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>surety-testing</artifactId>
  <description>Assertions, a JUnit 5 extension and generated inputs, for tests of pipelines.</description>

  <dependencies>
    <dependency>
      <groupId>dev.surety</groupId>
      <artifactId>surety</artifactId>
    </dependency>
    <!-- The assertions need neither of these, and a project that uses one brings its own. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.8.2</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.surety</groupId>
      <artifactId>surety-arrow</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

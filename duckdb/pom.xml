<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.surety</groupId>
    <artifactId>surety-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>surety-duckdb</artifactId>
  <description>DuckDB as Surety's parser, default engine and file reader.</description>

  <properties>
    <!-- Newer than mid-2022, and for tests only: earlier releases have no Java artifact. -->
    <cvc5.version>1.3.2-1</cvc5.version>
    <cvc5.os>linux</cvc5.os>
    <cvc5.arch>x86_64</cvc5.arch>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.surety</groupId>
      <artifactId>surety-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.cvc5</groupId>
      <artifactId>cvc5</artifactId>
      <version>${cvc5.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.cvc5</groupId>
      <artifactId>cvc5</artifactId>
      <version>${cvc5.version}</version>
      <classifier>${cvc5.os}-${cvc5.arch}</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>arm</id>
      <activation>
        <os>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <cvc5.arch>aarch_64</cvc5.arch>
      </properties>
    </profile>
    <profile>
      <id>mac</id>
      <activation>
        <os>
          <family>mac</family>
        </os>
      </activation>
      <properties>
        <cvc5.os>osx</cvc5.os>
      </properties>
    </profile>
  </profiles>
</project>

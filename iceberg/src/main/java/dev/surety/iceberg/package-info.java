/**
 * Apache Iceberg tables, by path or through a catalog. Only metadata and whole files are handled
 * here, never a row.
 */
package dev.surety.iceberg;

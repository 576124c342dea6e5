/** YAML with lines and columns, and edits that keep its layout. */
package dev.surety.internal.yaml;

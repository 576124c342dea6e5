/** Reads and writes a project's files. */
package dev.surety.internal.project;

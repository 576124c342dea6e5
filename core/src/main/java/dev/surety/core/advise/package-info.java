/** Warnings about SQL that is legal but probably not meant. */
package dev.surety.core.advise;

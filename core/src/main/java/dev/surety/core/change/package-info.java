/** The change rules: from the changes of a plan's tables to the change of its rows. */
package dev.surety.core.change;

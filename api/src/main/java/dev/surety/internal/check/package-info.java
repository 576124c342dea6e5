/** Takes a project from its declarations to its verdicts: binding, ordering and proving. */
package dev.surety.internal.check;

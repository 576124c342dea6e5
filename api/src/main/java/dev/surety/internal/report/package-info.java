/** Reports, plans and rows as text and JSON. */
package dev.surety.internal.report;

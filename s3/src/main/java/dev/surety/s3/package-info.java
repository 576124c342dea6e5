/** Reaches {@code s3://} locations, through Hadoop's S3A. Being on the class path is enough. */
package dev.surety.s3;

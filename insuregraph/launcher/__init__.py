"""The processes of `serve`: a launcher, and the web servers and worker that it keeps alive."""

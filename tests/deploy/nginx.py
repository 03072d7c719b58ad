"""A real nginx on deploy/nginx.conf, with only its ports and paths changed."""

from tests.deploy.proxy import Proxy, shipped

# What Debian's own nginx.conf puts round the file, with its logs, which would show any token.
SURROUNDINGS = """
daemon off;
worker_processes 2;
pid nginx.pid;
error_log error.log;
events {}
http {
    access_log access.log;
    gzip on;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class Nginx(Proxy):
    program = "nginx"

    def configure(self, first, second, changes):
        ours = {
            "listen 80;": f"listen 127.0.0.1:{self.ports['http']};",
            "listen 443 ": f"listen 127.0.0.1:{self.ports['https']} ",
            "127.0.0.1:8001 ": f"127.0.0.1:{first} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{second} ",
            "/etc/ssl/gurgitate": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }
        (self.folder / "site.conf").write_text(shipped("nginx.conf", ours | changes))
        (self.folder / "nginx.conf").write_text(SURROUNDINGS)
        return ["-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    def is_ready(self):
        return (self.folder / "nginx.pid").exists()  # Written once the ports are open.

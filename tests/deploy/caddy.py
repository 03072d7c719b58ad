"""A real Caddy on deploy/Caddyfile, on loopback and with a certificate that it need not fetch."""

from tests.deploy.proxy import NAME, Proxy, shipped


class Caddy(Proxy):
    program = "caddy"

    def configure(self, upstream, changes):
        offline = f"""
            admin off
            auto_https disable_certs
            ocsp_stapling off
            http_port {self.ports["http"]}
            https_port {self.ports["https"]}
        """
        ours = {
            "\tservers {": offline + "servers {",
            f"{NAME} {{": f"{NAME} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem",
            "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        }
        (self.folder / "Caddyfile").write_text(shipped("Caddyfile", ours | changes))
        return ["run", "--config", "Caddyfile"]

    def is_ready(self):
        return "serving initial configuration" in self.logs

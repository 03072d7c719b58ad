# From the top of the clone: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm

# For backups. Its major version, 15, must be no older than the database's.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=target=/src \
    python -m venv /opt/gurgitate \
    && /opt/gurgitate/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

RUN useradd --uid 10001 --create-home --home-dir /data gurgitate
USER 10001
WORKDIR /data
ENV PATH=/opt/gurgitate/bin:$PATH GURGITATE_DATA_DIR=/data

EXPOSE 8000
HEALTHCHECK --start-period=30s --timeout=5s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["gurgitate", "serve", "--host", "0.0.0.0"]

# A club's server: see docs/hosting.md.
FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /sixgun/
COPY src /sixgun/src
RUN pip install --no-cache-dir /sixgun \
    && useradd --system --create-home sixgun \
    && install -d -o sixgun -m 700 /data

USER sixgun
VOLUME /data
EXPOSE 8466
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8466/health')"]
ENTRYPOINT ["sixgun", "host", "--data", "/data", "--listen", "0.0.0.0"]

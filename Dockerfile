FROM python:3.14-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=target=/source pip install --no-cache-dir -c /source/constraints.txt /source \
    && useradd --create-home ladder \
    && install -d -o ladder -m 700 /data

USER ladder
WORKDIR /data
VOLUME /data
# Inside the container only, unless LADDER_WEB_HOST and a published port say otherwise.
ENV LADDER_WEB_PORT=8080
HEALTHCHECK --start-period=5m CMD python -c "from urllib.request import urlopen; \
    from bot.settings import load_settings; \
    urlopen(f'http://127.0.0.1:{load_settings().web_port}/healthz', timeout=10)"
ENTRYPOINT ["ladder"]
CMD ["run", "--back-off"]

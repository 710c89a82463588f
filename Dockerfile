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
ENTRYPOINT ["ladder"]
CMD ["run", "--back-off"]

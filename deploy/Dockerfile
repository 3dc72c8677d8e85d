# From the repository's root:
#   docker build -f deploy/Dockerfile -t cheater-bot .
#   docker run -d --restart unless-stopped -e BOT_TOKEN -v cheater-bot:/data cheater-bot

FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir -c deploy/constraints.txt hatchling \
    && pip wheel --no-cache-dir --no-build-isolation --no-deps -w /wheel . \
    && python -m venv /opt/cheater-bot \
    && /opt/cheater-bot/bin/pip install --no-cache-dir -c deploy/constraints.txt /wheel/*.whl

FROM python:3.11-slim-bookworm
# Redis is for running without REDIS_URL. tini reaps the children that a dead Redis leaves.
# The fonts are for names in other scripts, in the picture of a result.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server tini \
        libfribidi0 fonts-noto-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin cheater \
    && install -d -o cheater -g cheater -m 700 /data
COPY --from=build /opt/cheater-bot /opt/cheater-bot
ENV PATH=/opt/cheater-bot/bin:$PATH DATA_DIR=/data METRICS_HOST=0.0.0.0 METRICS_PORT=9090
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 9090
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["python", "-m", "tgbot.ops.health_check"]
ENTRYPOINT ["tini", "--", "cheater-bot"]

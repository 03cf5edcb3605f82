FROM python:3.13-slim-trixie

# For `piles backup` and `piles restore`. Its major version matches docker-compose.yml's Postgres.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY piles_backend piles_backend
COPY games games
COPY replays replays
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --create-home --home-dir /data piles

USER piles
WORKDIR /data
ENV PILES_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["piles", "serve", "--host", "0.0.0.0"]

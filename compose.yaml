services:
  ladder:
    build: .
    # Docker's own pauses would allow more logins than Discord does, so the bot adds its own.
    command: [run, --back-off]
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      LADDER_DATABASE: /data/ladder.db
      LADDER_WEB_PORT: 8080
      LADDER_WEB_HOST: 0.0.0.0
    # For the web pages, put a proxy in front of this, and set LADDER_WEB_URL in .env.
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ladder:/data
    logging:
      driver: local

volumes:
  ladder:
    name: ladder

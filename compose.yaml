# Put DISCORD_TOKEN and POSTGRES_PASSWORD (letters and digits) in .env, then: docker compose up -d
# Any GENERICUS_ settings go in .env too.
services:
  bot:
    build: .
    # Safe without a limit: the bot reads how many of the day's logins are left, and spaces them out.
    restart: unless-stopped
    stop_grace_period: 35s
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?set DISCORD_TOKEN in .env}
      DATABASE_URL: postgres://genericus:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@database/genericus
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: genericus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "genericus"]
      interval: 5s
      retries: 12

volumes:
  database:

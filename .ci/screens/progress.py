import time

for done in range(21):
    print(f"\r\033[32m{'#' * done:20}\033[m {done * 5}%", end="", flush=True)
    time.sleep(0.02)
input("\nContinue? ")

// Cooling rock. Colours: dark, light, the glow in its cracks.

vec3 pattern(Spot spot) {
    Cobble rock = cobble(turned(spot.at) * 0.95 + 0.05 * hills(spot.at * 2.3).yz);
    float sun = 0.4 + 0.3 * rock.luck.x - 0.5 * rock.from_centre.x + 0.1 * grain(spot, 0.08);
    vec3 stone = mix(colour(0), colour(1), sun) * (0.5 + 0.5 * smoothstep(0.0, 0.12, rock.border));
    float heat = smoothstep(-0.25, 0.7, noise(turned(spot.at) * 0.22 + 5.0));
    float near = max(1.0 - rock.border / 0.2, 0.0);
    return stone + colour(2) * heat * (0.3 * near * near + heat * stroke(0.018, rock.border, spot.pixel));
}
